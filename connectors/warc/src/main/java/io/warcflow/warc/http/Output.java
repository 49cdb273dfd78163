package io.warcflow.warc.http;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The array that a decoder writes into. It grows with what is written, up to a bound. */
final class Output {
    private final int room;
    byte[] array;
    int size;

    Output(Payload input, int room) {
        this.room = room;
        this.array = new byte[(int) Math.min(Math.min(4L * input.length() + 256, 256 << 10), room)];
    }

    /** Grows the array if it is full, and returns the space after {@code size}: 0 only at the bound. */
    int reserve() {
        if (size == array.length && size < room) {
            // A last small step would hold two arrays of nearly the bound at once.
            array = Arrays.copyOf(array, 3L * size > room ? room : 2 * size);
        }
        return array.length - size;
    }

    Decoded finish(@Nullable String reason, int consumed) {
        return new Decoded(new Payload(array, 0, size, reason), consumed);
    }
}
