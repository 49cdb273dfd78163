package io.warcflow.files.io;

import java.io.Closeable;
import java.io.IOException;

/** Bytes that can be read from any position. Reading on from the last position is the cheap case. One thread. */
public interface ByteSource extends Closeable {
    long UNKNOWN_SIZE = -1;

    /** The size in bytes, or {@link #UNKNOWN_SIZE} where only reading to the end tells. */
    long size();

    /**
     * Reads at least one byte and at most {@code length}, or returns -1 at or past the end.
     *
     * @throws IOException when the storage or the network fails, never because of what the bytes are
     */
    int read(long position, byte[] into, int offset, int length) throws IOException;

    @Override
    default void close() throws IOException {}

    /** A part of this source, counted from zero. Closing it leaves this source open. */
    default ByteSource slice(long start, long size) {
        ByteSource whole = this;
        return new ByteSource() {
            @Override
            public long size() {
                return size;
            }

            @Override
            public int read(long position, byte[] into, int offset, int length) throws IOException {
                return position >= size
                        ? -1
                        : whole.read(start + position, into, offset, (int) Math.min(length, size - position));
            }
        };
    }
}
