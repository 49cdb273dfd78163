package io.warcflow.files.source;

import io.warcflow.files.UsageException;
import java.io.Serializable;

/**
 * The bounds on a range's size, in stored bytes. Ranges are as large as allowed while much input is left, and shrink
 * toward the end, so that all readers finish together.
 */
public record SplitSizes(long largest, long smallest) implements Serializable {
    public static final SplitSizes DEFAULT = new SplitSizes(64L << 20, 1L << 20);

    public SplitSizes {
        if (largest < 1 || smallest < 1) {
            throw new UsageException("A split size must be at least 1 byte.");
        }
        smallest = Math.min(smallest, largest);
    }

    long next(long bytesLeft, int readers) {
        return Math.max(smallest, Math.min(largest, bytesLeft / (2L * readers)));
    }
}
