package io.warcflow.warc.read;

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

    /** As {@link Window#fill}, for bytes that a record needs. */
    default int require(long position, int wanted) throws IOException {
        int available = window().fill(position, wanted);
        while (available < wanted && extend(position + wanted)) {
            available = window().fill(position, wanted);
        }
        return available;
    }
}
