package io.warcflow.files.output;

import io.warcflow.files.PermanentException;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.core.fs.Path;

/**
 * Commits a job's files in their order, and keeps in the folder how far that has come.
 *
 * <p>Files are numbered over all runs of a job. The folder records the last number that may be visible before any
 * commit, so that a run from older state, which would write those records again, is refused. It records the last number
 * that is surely visible afterwards, so that a restore leaves alone the files that a reader has since taken away.
 */
final class Committing {
    private final OutputFolder folder;
    private final Lease lease;
    private final Staging staging;
    private final CommitListener listener;
    private long begun;
    private long done;

    /** Begins with state that knows of {@code staged} files, of which the last ones may not be committed yet. */
    Committing(OutputFolder folder, Lease lease, CommitListener listener, List<StagedFile> uncommitted, long staged)
            throws IOException {
        this.folder = folder;
        this.lease = lease;
        this.listener = listener;
        this.staging = new Staging(folder.path());
        Marks marks = Marks.of(folder);
        // A savepoint commits nothing, so a run from earlier state may have given its numbers to other files.
        long index = marks.begun - (staged - uncommitted.size()) - 1;
        if (marks.begun > staged
                || (index >= 0 && !uncommitted.get((int) index).path().equals(marks.lastFile))) {
            throw new PermanentException(folder
                    + " holds output from later than the state that this run starts with, so records would be written"
                    + " twice; restore the job's latest checkpoint or savepoint, or choose a new output folder.");
        }
        this.begun = marks.begun;
        this.done = marks.done;
    }

    /** Commits files of which the last has the given number. */
    void commit(List<StagedFile> files, long last) throws IOException {
        if (files.isEmpty() || last <= done) {
            return;
        }
        lease.check();
        String lastFile = files.get(files.size() - 1).path();
        // Before the mark moves: after it, a file that exists is taken for our own.
        requireAbsent(after(begun, files, last));
        try {
            new Marks(last, done, lastFile).write(folder);
            begun = last;
            for (StagedFile file : after(done, files, last)) {
                staging.commit(file);
            }
        } catch (IOException e) {
            throw folder.cannotWrite(e);
        }
        for (StagedFile file : after(done, files, last)) {
            if (folder.isData(new Path(file.path()))) {
                listener.committed(new Path(file.path()));
            }
        }
        try {
            new Marks(last, last, lastFile).write(folder);
        } catch (IOException e) {
            throw folder.cannotWrite(e);
        }
        done = last;
    }

    private static List<StagedFile> after(long number, List<StagedFile> files, long last) {
        return files.subList((int) Math.max(files.size() - Math.max(last - number, 0), 0), files.size());
    }

    /** FileSink's committer would replace a file without a word. */
    private static void requireAbsent(List<StagedFile> files) throws IOException {
        Set<String> names = new HashSet<>();
        for (StagedFile file : files) {
            if (file.replaces()) {
                continue;
            }
            Path path = new Path(file.path());
            if (!names.add(file.path())) {
                throw new PermanentException("Two files would both be " + path + "; the naming must tell them apart.");
            }
            if (path.getFileSystem().exists(path)) {
                throw new PermanentException(path + " exists already, and is never replaced; move it away, or choose"
                        + " another output folder or naming.");
            }
        }
    }

    /** The file with the number {@code begun} is {@code lastFile}. */
    record Marks(long begun, long done, String lastFile) {
        private static final String FILE = "_state/commits.json";

        static Marks of(OutputFolder folder) throws IOException {
            return folder.readJson(FILE)
                    .map(json -> new Marks(json.number("begun"), json.number("done"), json.text("last_file")))
                    .orElse(new Marks(0, 0, ""));
        }

        void write(OutputFolder folder) throws IOException {
            folder.writeJson(FILE, Map.of("begun", begun, "done", done, "last_file", lastFile));
        }
    }
}
