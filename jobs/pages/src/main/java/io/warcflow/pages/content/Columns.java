package io.warcflow.pages.content;

import java.util.Arrays;

/** The features of an outline's blocks: one array for each feature, and one byte on the {@link Scale} for each block. */
public final class Columns {
    public byte[][] values = {};

    /** How many features have been written. They are known by their order alone, which a trained model fixes. */
    public int count;

    /** Arrays for each usual power of two. Those that a huge page needed would lie far apart, which slows the trees by a sixth. */
    private final byte[][][] bySize = new byte[12][0][];

    private int sizeBits;

    public void begin(int blocks) {
        count = 0;
        if (sizeBits < bySize.length) {
            bySize[sizeBits] = values;
        }
        // The trees read eight blocks at a time.
        int needed = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(blocks + Long.BYTES, 255));
        if (needed != sizeBits) {
            values = needed < bySize.length ? bySize[needed] : new byte[0][];
            sizeBits = needed;
        }
    }

    /** The array of the next feature. */
    byte[] next() {
        if (count == values.length) {
            values = Arrays.copyOf(values, count + 1);
            values[count] = new byte[1 << sizeBits];
        }
        return values[count++];
    }
}
