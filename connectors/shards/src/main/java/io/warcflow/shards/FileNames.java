package io.warcflow.shards;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warcflow.files.PermanentException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the name of any data file must be like. */
final class FileNames {
    /** File systems allow 255 bytes, and Flink's staged name adds 49. */
    static final int MAX_SEGMENT_BYTES = 200;

    /** S3 allows 1,024 bytes, which the output folder shares. */
    private static final int MAX_BYTES = 800;

    /** Flink's paths take a backslash for a separator, and what precedes a colon for a scheme. */
    private static final Pattern UNFIT = Pattern.compile("[\\\\:\\p{Cc}\\p{Cs}]");

    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}]");

    private FileNames() {}

    /** Refuses what a user's naming function gave, unless it names a data file in the output folder. */
    static void requireInside(@Nullable String name) throws PermanentException {
        if (name == null) {
            throw new PermanentException("The naming function gave null for a file's name.");
        }
        Optional<String> fault = fault(name);
        if (fault.isPresent()) {
            throw new PermanentException("The naming function gave '" + printable(name) + "', which " + fault.get()
                    + "; pass keys through FileNaming.safe.");
        }
    }

    /** Why this is no name for a data file, as the rest of a sentence about it. */
    static Optional<String> fault(String name) {
        if (name.startsWith("/")) {
            return Optional.of("is absolute, and so outside the output folder");
        }
        if (UNFIT.matcher(name).find()) {
            return Optional.of("has a backslash, a colon, a control character or half a surrogate pair");
        }
        for (String segment : name.split("/", -1)) {
            if (segment.equals("..")) {
                return Optional.of("leads outside the output folder");
            } else if (segment.isEmpty()) {
                return Optional.of("has an empty part");
            } else if (isHidden(segment)) {
                return Optional.of("is hidden, since a part of it starts with '" + segment.charAt(0) + "'");
            } else if (bytes(segment) > MAX_SEGMENT_BYTES) {
                return Optional.of("is too long, with over " + MAX_SEGMENT_BYTES + " bytes in one part");
            }
        }
        return bytes(name) > MAX_BYTES
                ? Optional.of("is too long, with over " + MAX_BYTES + " bytes")
                : Optional.empty();
    }

    static boolean isHidden(String segment) {
        return segment.startsWith("_") || segment.startsWith(".");
    }

    static int bytes(String text) {
        return text.getBytes(UTF_8).length;
    }

    /** Text that stays on one line and cannot steer a terminal. */
    static String printable(String text) {
        return escape(UNPRINTABLE, text);
    }

    /** Writes the characters that match as JSON's escapes. */
    static String escape(Pattern characters, String text) {
        return characters
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(String.format(
                        Locale.ROOT, "\\u%04x", (int) match.group().charAt(0))));
    }
}
