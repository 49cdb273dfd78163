package io.warcflow.files.output;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;

/** How data files are compressed. */
public enum Compression {
    NONE(""),
    GZIP(".gz"),
    ZSTD(".zst");

    private final String suffix;

    Compression(String suffix) {
        this.suffix = suffix;
    }

    public String suffix() {
        return suffix;
    }

    /** A buffered, compressing stream. Closing it ends the compressed data and leaves {@code file} open. */
    public OutputStream open(OutputStream file) throws IOException {
        return new BufferedOutputStream(unbuffered(file, false), 1 << 18);
    }

    /** With {@code flushes}, a flush brings all that was written into the file. */
    OutputStream unbuffered(OutputStream file, boolean flushes) throws IOException {
        OutputStream kept = org.apache.commons.io.output.CloseShieldOutputStream.wrap(file);
        return switch (this) {
            case NONE -> kept;
            case GZIP -> new GZIPOutputStream(kept, 1 << 16, flushes);
            // A failed task drops its stream unclosed; this kind then frees its native memory.
            case ZSTD -> new ZstdOutputStream(kept).setChecksum(true);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
