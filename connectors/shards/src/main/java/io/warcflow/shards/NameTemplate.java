package io.warcflow.shards;

import io.warcflow.files.UsageException;
import io.warcflow.files.output.Compression;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names from a template.
 *
 * @param texts what stands before each field, and after the last
 * @param keyBytes the length beyond which keys are shortened
 */
record NameTemplate(String source, List<String> texts, List<NameField> fields, int keyBytes) implements FileNaming {
    private static final Pattern FIELD = Pattern.compile("\\{([^{}]*)}");

    static NameTemplate parse(String source, Duration window, int shards) {
        List<String> texts = new ArrayList<>();
        List<NameField> fields = new ArrayList<>();
        Matcher field = FIELD.matcher(source);
        int end = 0;
        while (field.find()) {
            String label = field.group(1);
            texts.add(source.substring(end, field.start()));
            fields.add(NameField.named(label).orElseThrow(() -> unknown(source, label)));
            end = field.end();
        }
        texts.add(source.substring(end));
        if (texts.stream().anyMatch(text -> text.contains("{") || text.contains("}"))) {
            throw refusal(source, "has a brace without its partner");
        }
        NameTemplate template = new NameTemplate(source, List.copyOf(texts), List.copyOf(fields), SafeKeys.MAX_BYTES);
        Optional<String> ambiguity = Ambiguities.find(template, window, shards);
        if (ambiguity.isPresent()) {
            throw refusal(source, ambiguity.get());
        }
        return template.fitted(shards == 0 ? Integer.MAX_VALUE : shards);
    }

    /** This template with as much room for the key as its longest names leave. */
    private NameTemplate fitted(int shards) {
        String word = "w".repeat(NameField.MAX_WORD_LENGTH);
        TimeWindow window = new TimeWindow(Timestamps.FIRST - 1, Timestamps.LAST + 2);
        String fault = "";
        for (int room = SafeKeys.MAX_BYTES; room >= SafeKeys.MIN_BYTES; room--) {
            NameTemplate fitted = new NameTemplate(source, texts, fields, room);
            String longest = fitted.name(new ShardFile(
                    "k".repeat(room), window, Integer.MAX_VALUE, shards - 1, shards, Compression.ZSTD, word, word));
            String shortest = fitted.name(new ShardFile("k", window, 0, 0, shards, Compression.NONE, "w", "w"));
            Optional<String> found = FileNames.fault(shortest).or(() -> FileNames.fault(longest));
            if (found.isEmpty()) {
                return fitted;
            }
            fault = found.get();
        }
        throw refusal(source, "can give a name that " + fault);
    }

    @Override
    public String name(ShardFile file) {
        StringBuilder name = new StringBuilder();
        int afterFields = 0;
        for (int i = 0; i < fields.size(); i++) {
            name.append(texts.get(i)).append(fields.get(i).value(file, keyBytes));
            if (fields.get(i) != NameField.COMPRESSION) {
                afterFields = name.length();
            }
        }
        name.append(texts.get(fields.size()));
        if (file.pane() > 0 && !has(NameField.PANE)) {
            // A dot in a key or a time starts no extension.
            int extension = name.indexOf(".", Math.max(afterFields, name.lastIndexOf("/")));
            name.insert(extension < 0 ? name.length() : extension, "-pane-" + file.pane());
        }
        return has(NameField.COMPRESSION)
                ? name.toString()
                : name + file.compression().suffix();
    }

    boolean has(NameField field) {
        return fields.contains(field);
    }

    private static UsageException unknown(String source, String label) {
        String advice = NameField.nearest(label)
                .map(near -> "did you mean " + near + "? The")
                .orElse("the");
        String all = String.join(
                ", ", Arrays.stream(NameField.values()).map(String::valueOf).toList());
        return refusal(source, "has the unknown field {" + label + "}; " + advice + " fields are " + all);
    }

    private static UsageException refusal(String source, String why) {
        return new UsageException(FileNames.printable("The name template '" + source + "' " + why + "."));
    }

    @Override
    public String toString() {
        return source;
    }
}
