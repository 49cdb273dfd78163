package io.warcflow.files.output;

import io.warcflow.files.PermanentException;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Commits a job's files in their order, and keeps in the folder how far that has come.
 *
 * <p>Files are numbered over all runs of a job. The folder records the last number that may be visible before any
 * commit, so that a run from older state, which would write those records again, is refused. It records the last number
 * that is surely visible afterwards, so that a restore leaves alone the files that a reader has since taken away.
 */
final class Committing {
    private final OutputFolder folder;
    private final Staging staging;
    private long done;

    /** Begins with state that knows of {@code staged} files. */
    Committing(OutputFolder folder, long staged) throws IOException {
        this.folder = folder;
        this.staging = new Staging(folder.path());
        Marks marks = Marks.of(folder);
        if (marks.begun > staged) {
            throw new PermanentException(folder
                    + " holds output from later than the state that this run starts with, so records would be written"
                    + " twice; restore the job's latest checkpoint or savepoint, or choose a new output folder.");
        }
        this.done = marks.done;
    }

    /** Commits files of which the last has the given number. */
    void commit(List<StagedFile> files, long last) throws IOException {
        if (last <= done) {
            return;
        }
        try {
            new Marks(last, done).write(folder);
            for (StagedFile file : files.subList((int) Math.max(files.size() - (last - done), 0), files.size())) {
                staging.commit(file);
            }
            new Marks(last, last).write(folder);
        } catch (IOException e) {
            throw folder.cannotWrite(e);
        }
        done = last;
    }

    record Marks(long begun, long done) {
        private static final String FILE = "_state/commits.json";

        static Marks of(OutputFolder folder) throws IOException {
            return folder.readJson(FILE)
                    .map(json -> new Marks(json.number("begun"), json.number("done")))
                    .orElse(new Marks(0, 0));
        }

        void write(OutputFolder folder) throws IOException {
            folder.writeJson(FILE, Map.of("begun", begun, "done", done));
        }
    }
}
