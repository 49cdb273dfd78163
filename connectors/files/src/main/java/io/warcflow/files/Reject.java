package io.warcflow.files;

import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that could not be processed.
 *
 * @param reason the kind of fault, by which the summary counts
 * @param message what happened, where, and what was done about it
 * @param content the input itself, where it cannot be read again from a file
 */
public record Reject(
        String reason,
        String message,
        @Nullable String file,
        @Nullable Long offset,
        @Nullable Long length,
        @Nullable String id,
        @Nullable String content)
        implements Serializable {

    /** A stretch of a file. The message begins with its place. */
    public static Reject at(String file, long offset, long length, String reason, String what) {
        String message = String.format(Locale.ROOT, "%s at byte %,d: %s", file, offset, what);
        return new Reject(reason, message, file, offset, length, null, null);
    }

    /** A whole file. */
    public static Reject ofFile(String file, String reason, String what) {
        return new Reject(reason, file + ": " + what, file, null, null, null, null);
    }

    public Reject withId(@Nullable String id) {
        return new Reject(reason, message, file, offset, length, id, content);
    }

    public Reject withContent(@Nullable String content) {
        return new Reject(reason, message, file, offset, length, id, content);
    }
}
