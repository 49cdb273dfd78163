package io.warcflow.files.output;

import io.warcflow.files.input.InputFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What makes two runs the same job, so that the second may go on in the first one's folder.
 *
 * @param options those that change the result, by their names on the command line
 */
public record JobIdentity(String command, Map<String, String> options, List<InputFile> inputs) {
    private static final int NAMED_DIFFERENCES = 5;

    Map<String, Object> fields() {
        Map<String, Object> files = new LinkedHashMap<>();
        inputs.forEach(
                file -> files.put(file.name(), new TreeMap<>(Map.of("size", file.size(), "version", file.version()))));
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("command", command);
        fields.put("options", new TreeMap<>(options));
        fields.put("inputs", files);
        return fields;
    }

    /**
     * How this job differs from the one that a folder holds, in words; nothing if it is the same. Files that were written
     * again with the same size matter only while the job is unfinished, when it would mix two versions of its input.
     */
    Optional<String> differenceFrom(StoredJson stored, boolean finished) {
        if (!stored.text("command").equals(command)) {
            return Optional.of("its command was " + stored.text("command"));
        }
        List<String> differences = new ArrayList<>();
        Map<String, Object> storedOptions = stored.object("options").fields();
        Set<String> names = new TreeSet<>(options.keySet());
        names.addAll(storedOptions.keySet());
        for (String name : names) {
            Object was = storedOptions.getOrDefault(name, "not given");
            String is = options.getOrDefault(name, "not given");
            if (!was.equals(is)) {
                differences.add(name + " was " + was + " and is now " + is);
            }
        }
        StoredJson storedInputs = stored.object("inputs");
        Set<String> unseen = new LinkedHashSet<>(storedInputs.fields().keySet());
        for (InputFile file : inputs) {
            if (!unseen.remove(file.name())) {
                differences.add(file.name() + " is new");
                continue;
            }
            StoredJson was = storedInputs.object(file.name());
            if (was.number("size") != file.size()) {
                differences.add(String.format(
                        Locale.ROOT, "%s had %,d bytes and now has %,d", file.name(), was.number("size"), file.size()));
            } else if (!finished && !was.text("version").equals(file.version())) {
                differences.add(file.name() + " was written again after the job began");
            }
        }
        unseen.forEach(name -> differences.add(name + " is no longer among the inputs"));
        int more = differences.size() - NAMED_DIFFERENCES;
        return differences.isEmpty()
                ? Optional.empty()
                : Optional.of(differences.stream().limit(NAMED_DIFFERENCES).collect(Collectors.joining("; "))
                        + (more > 0 ? "; and " + more + " more" : ""));
    }
}
