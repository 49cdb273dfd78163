package io.warcflow.shards;

import io.warcflow.files.output.Compression;
import io.warcflow.shards.NameField.Kind;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds how a template could give two files one name.
 *
 * <p>It cannot if key, window, pane and shard can be read back from a name. No value has a slash, so each path segment
 * is read alone, from both ends toward its key. That works if there is one key at most, and if between any two fields
 * of varying width stands a character that neither holds, the key aside.
 */
final class Ambiguities {
    private static final ShardFile SAMPLE = new ShardFile("", new TimeWindow(0, 1), 0, 0, 1, Compression.NONE, "", "");
    private static final Pattern PANE_WORD = Pattern.compile("(?<![a-z])pane(?![a-z])[^/]*$");
    private static final Pattern PART_OF_PANE = Pattern.compile(
            "((?<![a-z])(p|pa|pan)\\{(key|host|thread)}|\\{(key|host|thread)}(ane|ne|e)(?![a-z]))[^/]*$");

    private Ambiguities() {}

    /** The fault and its remedy, as the rest of a sentence about the template. */
    static Optional<String> find(NameTemplate template, Duration window, int shards) {
        if (!template.has(NameField.KEY)) {
            return Optional.of("cannot tell keys apart; add {key}");
        }
        if (!tellsWindowsApart(template, window)) {
            return Optional.of("cannot tell windows of this size apart; add {start}, {end} or {maxTs} ({date} with"
                    + " {hour} needs windows of an hour or more, and {date} alone a day or more)");
        }
        if (shards != 1 && !template.has(NameField.SHARD)) {
            return Optional.of("cannot tell shards apart; add {shard}, or ask for one shard");
        }
        // Keys never hold the whole word, but the template's own text could supply it or complete it.
        String source = template.source().replace(NameField.COMPRESSION.toString(), "");
        if (!template.has(NameField.PANE)
                && (PANE_WORD.matcher(source).find()
                        || PART_OF_PANE.matcher(source).find())) {
            return Optional.of("can spell the '-pane-' that marks late files; add {pane}");
        }
        return runTogether(template);
    }

    private static boolean tellsWindowsApart(NameTemplate template, Duration window) {
        Duration step = template.has(NameField.HOUR) ? Duration.ofHours(1) : Duration.ofDays(1);
        return template.has(NameField.START)
                || template.has(NameField.END)
                || template.has(NameField.MAX_TS)
                || (template.has(NameField.DATE) && window.compareTo(step) >= 0);
    }

    private static Optional<String> runTogether(NameTemplate template) {
        NameField previous = null;
        StringBuilder between = new StringBuilder();
        boolean segmentHasKey = false;
        for (int i = 0; i < template.fields().size(); i++) {
            NameField field = template.fields().get(i);
            String text = template.texts().get(i);
            between.append(text);
            segmentHasKey &= !text.contains("/");
            if (field.kind() == Kind.FIXED) {
                between.append(field.value(SAMPLE, SafeKeys.MAX_BYTES));
                continue;
            }
            if (field == NameField.KEY && segmentHasKey) {
                return Optional.of("has {key} twice in one part of the path; keep one");
            }
            if (previous != null && !separates(between.toString(), previous, field)) {
                return Optional.of("lets " + previous + " and " + field + " run together; put a '-' between them");
            }
            segmentHasKey |= field == NameField.KEY;
            previous = field;
            between.setLength(0);
        }
        return Optional.empty();
    }

    private static boolean separates(String text, NameField left, NameField right) {
        return !text.matches(left.kind() == Kind.WORD || right.kind() == Kind.WORD ? "\\w*" : "\\d*");
    }
}
