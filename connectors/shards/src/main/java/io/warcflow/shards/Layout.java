package io.warcflow.shards;

import io.warcflow.files.output.Compression;
import java.io.Serializable;
import java.time.Instant;

/**
 * How records are divided into files. Times are in milliseconds.
 *
 * @param shards 0 where {@code targetFileSize} decides
 */
record Layout(
        long windowSize, int shards, long targetFileSize, long lateDelay, FileNaming naming, Compression compression)
        implements Serializable {
    static final int MOST_SHARDS = 100_000;
    static final long LONGEST_DAYS = 36_525;

    /** The times that names and manifests can express: the years 0000 to 9999. */
    static final long EARLIEST = Instant.parse("0000-01-01T00:00:00Z").toEpochMilli();

    static final long LATEST = Instant.parse("9999-12-31T23:59:59.999Z").toEpochMilli();

    TimeWindow window(long start) {
        return new TimeWindow(start, start + windowSize);
    }

    /** What open windows in a checkpoint depend on. */
    String fingerprint() {
        return "windows of " + windowSize + " ms and " + shards + " shards";
    }
}
