package io.warcflow.shards;

import java.io.Serializable;

/** A window of event time, in epoch milliseconds: {@code start} is in it and {@code end} is not. */
public record TimeWindow(long start, long end) implements Serializable {
    /** The window of a size, counted from the epoch, that holds a time. */
    public static TimeWindow around(long time, long size) {
        long start = time - Math.floorMod(time, size);
        return new TimeWindow(start, start + size);
    }

    /** The last millisecond in the window. */
    public long maxTimestamp() {
        return end - 1;
    }
}
