package io.warcflow.app.console;

import java.util.List;
import java.util.Locale;

/** Numbers as people read them. */
final class Amounts {
    private static final List<String> UNITS = List.of("kB", "MB", "GB", "TB", "PB");

    private Amounts() {}

    static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    static String bytes(long bytes) {
        if (bytes < 1000) {
            return bytes + " B";
        }
        int unit = Math.min((int) Math.log10((double) bytes) / 3, UNITS.size());
        return String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1000, unit), UNITS.get(unit - 1));
    }

    static String time(long seconds) {
        if (seconds < 60) {
            return seconds + "s";
        }
        return seconds < 3600
                ? String.format(Locale.ROOT, "%dm%02ds", seconds / 60, seconds % 60)
                : String.format(Locale.ROOT, "%dh%02dm", seconds / 3600, seconds / 60 % 60);
    }
}
