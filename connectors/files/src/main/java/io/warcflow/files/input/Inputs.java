package io.warcflow.files.input;

import io.warcflow.files.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that a user means.
 *
 * <pre>{@code
 * FileList files = Inputs.of("crawls/", "old/*.arc.gz").match(FileFilter.readAll());
 * }</pre>
 *
 * <p>An input is a file, a folder, which is read recursively, or a glob with {@code * ** ? [a-z] {a,b}}. A name that
 * exists as it is written is never taken for a glob, and neither is an HTTP address.
 */
public final class Inputs {
    private final List<String> locations;
    private final @Nullable List<String> listed;
    private final List<String> excluded;
    private final boolean allowEmpty;
    private final Remote remote;

    private Inputs(
            List<String> locations,
            @Nullable List<String> listed,
            List<String> excluded,
            boolean allowEmpty,
            Remote remote) {
        this.locations = List.copyOf(locations);
        this.listed = listed;
        this.excluded = List.copyOf(excluded);
        this.allowEmpty = allowEmpty;
        this.remote = remote;
    }

    public static Inputs of(String... locations) {
        return of(List.of(locations));
    }

    public static Inputs of(List<String> locations) {
        return new Inputs(locations, null, List.of(), false, Remote.DEFAULT);
    }

    /**
     * The entries of a list such as Common Crawl's {@code warc.paths.gz}, each {@linkplain #resolve resolved} and taken
     * for one file. They are read in this order, and none is looked at before its turn. Blank ones are dropped.
     */
    public static Inputs listed(List<String> entries, @Nullable String base) {
        List<String> files = entries.stream()
                .filter(entry -> !entry.isBlank())
                .map(entry -> resolve(entry, base))
                .toList();
        return new Inputs(List.of(), files, List.of(), false, Remote.DEFAULT);
    }

    /**
     * Joins a list's entry to a folder or address. The entry is text, so below an HTTP address its spaces, {@code #},
     * {@code ?} and {@code %} are escaped. An address stands for itself, as does an absolute path unless the base is
     * an address. The result holds any secrets of the two: show only its {@link #redacted} form.
     */
    public static String resolve(String entry, @Nullable String base) {
        if (base == null || base.isEmpty() || Storage.SCHEME.matcher(entry).matches()) {
            return absolute(entry);
        }
        if (Address.isHttp(base)) {
            return Address.of(base).below(entry);
        }
        boolean standsAlone = entry.startsWith("/") && Storage.of(base) instanceof LocalStorage;
        return absolute(standsAlone ? entry : base + (base.endsWith("/") ? "" : "/") + entry);
    }

    /** A location as it may be shown: an HTTP address loses its user, password and query. */
    public static String redacted(String location) {
        return Address.isHttp(location) ? Address.of(location).name() : location;
    }

    /** Both inputs together. Of the settings, these hold unless only the other's were changed. */
    public Inputs and(Inputs other) {
        return new Inputs(
                both(locations, other.locations),
                listed == null ? other.listed : other.listed == null ? listed : both(listed, other.listed),
                both(excluded, other.excluded),
                allowEmpty || other.allowEmpty,
                remote.equals(Remote.DEFAULT) ? other.remote : remote);
    }

    private static List<String> both(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** How remote files are read, here and by the job. */
    public Inputs remote(Remote settings) {
        return new Inputs(locations, listed, excluded, allowEmpty, settings);
    }

    /** The form of a path or address that names it from any working directory. */
    public static String absolute(String location) {
        return Storage.of(location).absolute(location);
    }

    /** Does not descend into this folder, as when a job's output lies inside its input. */
    public Inputs excluding(String folder) {
        List<String> folders = new ArrayList<>(excluded);
        folders.add(absolute(folder));
        return new Inputs(locations, listed, folders, allowEmpty, remote);
    }

    /** Lets an input match nothing, which is otherwise an error. */
    public Inputs allowEmpty(boolean allow) {
        return new Inputs(locations, listed, excluded, allow, remote);
    }

    /**
     * Lists the files, each once and the largest first, so that no large file is left to the end of a job. The
     * entries of lists follow in their own order.
     *
     * @throws UsageException if an input matches nothing; it names all that do
     */
    public FileList match(FileFilter filter) throws IOException {
        Matching matching = new Matching(filter, excluded, remote);
        List<String> faults = new ArrayList<>();
        for (String location : locations) {
            matching.add(location).ifPresent(faults::add);
        }
        if (listed != null && listed.isEmpty()) {
            faults.add("The list of inputs names no file.");
        }
        if (!faults.isEmpty() && !allowEmpty) {
            throw new UsageException(String.join("\n", faults));
        }
        List<InputFile> files = new ArrayList<>(matching.files());
        files.sort(Comparator.comparingLong(InputFile::size).reversed());
        Map<String, InputFile> all = new LinkedHashMap<>();
        files.forEach(file -> all.put(file.name(), file));
        if (listed != null) {
            listed.forEach(name -> all.putIfAbsent(name, InputFile.named(name)));
        }
        return FileList.of(List.copyOf(all.values()), matching.passedOver(), remote);
    }
}
