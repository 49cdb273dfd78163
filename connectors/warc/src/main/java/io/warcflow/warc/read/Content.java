package io.warcflow.warc.read;

import io.warcflow.files.io.ByteSource;
import io.warcflow.files.io.Window;
import java.io.IOException;

/** The decoded bytes in which records are looked for: a plain file, one member, or a run of members. */
interface Content {
    Window window();

    /**
     * Called when a record goes on past the window's end, to at least {@code needed}. Returns whether the window now
     * has more.
     */
    default boolean extend(long needed) throws IOException {
        return false;
    }

    /**
     * False where it is known that the bytes end before {@code end}. Asking spares a false length its copy, and a stream
     * the step back after it, which decodes all again.
     */
    default boolean mayReach(long end) throws IOException {
        return window().size() == ByteSource.UNKNOWN_SIZE || end <= window().size();
    }

    /** As {@link Window#fill}, for bytes that a record needs. */
    default int require(long position, int wanted) throws IOException {
        int available = window().fill(position, wanted);
        while (available < wanted && extend(position + wanted)) {
            available = window().fill(position, wanted);
        }
        return available;
    }
}
