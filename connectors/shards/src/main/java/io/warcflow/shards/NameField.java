package io.warcflow.shards;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What may stand in braces in a template. */
enum NameField {
    KEY("key", Kind.KEY),
    START("start", Kind.FIXED),
    END("end", Kind.FIXED),
    MAX_TS("maxTs", Kind.FIXED),
    DATE("date", Kind.FIXED),
    HOUR("hour", Kind.FIXED),
    PANE("pane", Kind.NUMBER),
    SHARD("shard", Kind.NUMBER),
    SHARDS("shards", Kind.NUMBER),
    COMPRESSION("compression", Kind.FIXED),
    HOST("host", Kind.WORD),
    THREAD("thread", Kind.WORD);

    /** How one can tell where a value ends. */
    enum Kind {
        /** By its width, which is the same in all names of a job. */
        FIXED,
        /** By a character that is no digit. */
        NUMBER,
        /** By a character that is no ASCII letter, digit or underscore. */
        WORD,
        /** Only by where its neighbours end. */
        KEY
    }

    static final int MAX_WORD_LENGTH = 32;

    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^A-Za-z0-9]+");

    private final String label;
    private final Kind kind;

    NameField(String label, Kind kind) {
        this.label = label;
        this.kind = kind;
    }

    static Optional<NameField> named(String label) {
        return Arrays.stream(values())
                .filter(field -> field.label.equals(label))
                .findFirst();
    }

    /** The field that shares most pairs of letters with a misspelt name, if any shares enough. */
    static Optional<NameField> nearest(String label) {
        return Arrays.stream(values())
                .max(Comparator.comparingDouble(field -> field.likeness(label)))
                .filter(field -> field.likeness(label) >= 0.3);
    }

    private double likeness(String other) {
        String ours = " " + label.toLowerCase(Locale.ROOT) + " ";
        String theirs = " " + other.toLowerCase(Locale.ROOT) + " ";
        double shared = 0;
        for (int at = 0; at < ours.length() - 1; at++) {
            if (theirs.contains(ours.substring(at, at + 2))) {
                shared++;
            } else if (theirs.contains("" + ours.charAt(at + 1) + ours.charAt(at))) {
                shared += 0.5;
            }
        }
        return 2 * shared / (ours.length() + theirs.length() - 2);
    }

    Kind kind() {
        return kind;
    }

    String value(ShardFile file, int keyBytes) {
        return switch (this) {
            case KEY -> SafeKeys.encode(file.key(), keyBytes);
            case START -> Timestamps.inName(file.window().start());
            case END -> Timestamps.inName(file.window().end());
            case MAX_TS -> Timestamps.inName(file.window().maxTimestamp());
            case DATE -> Timestamps.date(file.window().start());
            case HOUR -> Timestamps.hour(file.window().start());
            case PANE -> Integer.toString(file.pane());
            case SHARD -> Integer.toString(file.shard());
            case SHARDS -> Integer.toString(file.shards());
            case COMPRESSION -> file.compression().suffix();
            case HOST -> word(file.host());
            case THREAD -> word(file.thread());
        };
    }

    /** Keeps the end of a long name, where pods and subtasks have their numbers. */
    private static String word(String text) {
        String word = BETWEEN_WORDS.matcher(text).replaceAll("_");
        word = word.substring(Math.max(0, word.length() - MAX_WORD_LENGTH));
        word = word.startsWith("_") ? word.substring(1) : word;
        return switch (word) {
            case "" -> "unknown";
            case "pane" -> "pane_";
            default -> word;
        };
    }

    @Override
    public String toString() {
        return "{" + label + "}";
    }
}
