package io.warcflow.pages.content;

import java.util.Arrays;

/** The features of an outline's blocks: one array for each feature, and one byte on the {@link Scale} for each block. */
public final class Columns {
    public byte[][] values = {};

    /** How many features have been written. They are known by their order alone, which a trained model fixes. */
    public int count;

    private int capacity;

    public void begin(int blocks) {
        count = 0;
        if (capacity < blocks + Long.BYTES) {
            // The trees read eight blocks at a time.
            capacity = 2 * blocks + Long.BYTES;
            values = new byte[0][];
        }
    }

    /** The array of the next feature. */
    byte[] next() {
        if (count == values.length) {
            values = Arrays.copyOf(values, count + 1);
            values[count] = new byte[capacity];
        }
        return values[count++];
    }
}
