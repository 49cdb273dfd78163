package io.warcflow.files.output;

import static io.warcflow.files.output.OutputFolder.inside;

import io.warcflow.files.PermanentException;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.checkpoint.Checkpoints;

/** The checkpoints and savepoints that the runs of a job have left in its output folder. */
public record StoredCheckpoints(OutputFolder folder) {
    /** The newest complete checkpoint or savepoint in the folder. Their numbers rise over all runs of a job. */
    public Optional<Path> latest() throws IOException {
        NavigableMap<Long, Path> complete = new TreeMap<>();
        for (String run : folder.names(folder.checkpoints())) {
            Path savepoint = inside(folder.checkpoints(), run);
            if (isSavepoint(savepoint) && folder.system().exists(inside(savepoint, "_metadata"))) {
                complete.put(numberOf(savepoint), savepoint);
            }
            for (String name : folder.names(inside(folder.checkpoints(), run))) {
                Path checkpoint = inside(folder.checkpoints(), run + "/" + name);
                if (name.matches("chk-[0-9]+") && folder.system().exists(inside(checkpoint, "_metadata"))) {
                    complete.put(Long.parseLong(name.substring("chk-".length())), checkpoint);
                }
            }
        }
        return complete.isEmpty()
                ? Optional.empty()
                : Optional.of(complete.lastEntry().getValue());
    }

    /** Whether a {@link #latest} is the savepoint with which a run was stopped. */
    public static boolean isSavepoint(Path checkpoint) {
        return checkpoint.getName().startsWith("savepoint-");
    }

    /** A savepoint has no number in its name. Its metadata begins with a mark, a version and that number. */
    private long numberOf(Path savepoint) throws IOException {
        try (DataInputStream in = new DataInputStream(folder.system().open(inside(savepoint, "_metadata")))) {
            if (in.readInt() == Checkpoints.HEADER_MAGIC_NUMBER) {
                in.skipNBytes(Integer.BYTES);
                return in.readLong();
            }
        } catch (EOFException e) {
            throw new PermanentException("The savepoint " + savepoint + " is cut off.", e);
        }
        throw new PermanentException("The savepoint " + savepoint + " is damaged.");
    }

    /** Removes all else if the latest checkpoint is a savepoint, which shares no file with the others. */
    public void removeBeforeSavepoint() throws IOException {
        List<String> names = folder.names(folder.checkpoints());
        Optional<Path> kept = latest().filter(StoredCheckpoints::isSavepoint);
        for (String name : names) {
            if (kept.isPresent() && !name.equals(kept.get().getName())) {
                folder.system().delete(inside(folder.checkpoints(), name), true);
            }
        }
    }

    /** Removes the checkpoints of a job that has finished, among them those that killed runs left half written. */
    public void removeIfFinished() throws IOException {
        if (folder.isFinished()) {
            folder.system().delete(folder.checkpoints(), true);
        }
    }
}
