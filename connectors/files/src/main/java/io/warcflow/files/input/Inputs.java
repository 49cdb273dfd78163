package io.warcflow.files.input;

import io.warcflow.files.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Finds the files that a user means.
 *
 * <pre>{@code
 * FileList files = Inputs.of("crawls/", "old/*.arc.gz").match(FileFilter.readAll());
 * }</pre>
 *
 * <p>An input is a file, a folder, which is read recursively, or a glob with {@code * ** ? [a-z] {a,b}}. A name that
 * exists as it is written is never taken for a glob.
 */
public final class Inputs {
    private final List<String> locations;
    private final List<String> excluded;
    private final boolean allowEmpty;

    private Inputs(List<String> locations, List<String> excluded, boolean allowEmpty) {
        this.locations = List.copyOf(locations);
        this.excluded = List.copyOf(excluded);
        this.allowEmpty = allowEmpty;
    }

    public static Inputs of(String... locations) {
        return of(List.of(locations));
    }

    public static Inputs of(List<String> locations) {
        return new Inputs(locations, List.of(), false);
    }

    /** The form of a path or address that names it from any working directory. */
    public static String absolute(String location) {
        return Storage.of(location).absolute(location);
    }

    /** Does not descend into this folder, as when a job's output lies inside its input. */
    public Inputs excluding(String folder) {
        List<String> folders = new ArrayList<>(excluded);
        folders.add(absolute(folder));
        return new Inputs(locations, folders, allowEmpty);
    }

    /** Lets an input match nothing, which is otherwise an error. */
    public Inputs allowEmpty(boolean allow) {
        return new Inputs(locations, excluded, allow);
    }

    /**
     * Lists the files, each once and the largest first, so that no large file is left to the end of a job.
     *
     * @throws UsageException if an input matches nothing; it names all that do
     */
    public FileList match(FileFilter filter) throws IOException {
        Matching matching = new Matching(filter, excluded);
        List<String> faults = new ArrayList<>();
        for (String location : locations) {
            matching.add(location).ifPresent(faults::add);
        }
        if (!faults.isEmpty() && !allowEmpty) {
            throw new UsageException(String.join("\n", faults));
        }
        List<InputFile> files = new ArrayList<>(matching.files());
        files.sort(Comparator.comparingLong(InputFile::size).reversed());
        return FileList.of(files, matching.passedOver());
    }
}
