package io.warcflow.files.lines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.warcflow.files.io.DecodedBytes.Decoding;
import io.warcflow.files.io.Window;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a file is if it is not plain text, told by its first bytes: a compression, or a bundle of files. */
enum Packing {
    GZIP("gzip", "\\x1f\\x8b", GzipMembers::new),
    // Text can begin with "BZh", so the mark of the first block, or of an empty stream's end, is asked for too.
    BZIP2("bzip2", "BZh[1-9](1AY&SY|\\x17rE8P\\x90)", Bzip2Streams::new),
    XZ("xz", "\\xfd7zXZ\\x00", XzStreams::new),
    // pzstd begins with a skippable frame.
    ZSTD(
            "zstd",
            "\\x28\\xb5\\x2f\\xfd|[\\x50-\\x5f]\\x2a\\x4d\\x18",
            in -> new ZstdInputStreamNoFinalizer(in, RecyclingBufferPool.INSTANCE)),
    LZ4("LZ4", "\\x04\\x22\\x4d\\x18", Lz4Frames::new),
    ZIP("zip", "PK(\\x03\\x04|\\x05\\x06|\\x07\\x08)", null),
    SEVEN_ZIP("7z", "7z\\xbc\\xaf\\x27\\x1c", null),
    TAR("tar", ".{257}ustar(\\x00|  \\x00)", null);

    /** Enough for every mark. */
    private static final int HEAD = 265;

    private final String label;
    private final Pattern mark;

    @SuppressWarnings("ImmutableEnumChecker")
    private final @Nullable Decoding decoding;

    Packing(String label, String mark, @Nullable Decoding decoding) {
        this.label = label;
        this.mark = Pattern.compile(mark, Pattern.DOTALL);
        this.decoding = decoding;
    }

    static Optional<Packing> of(Window file) throws IOException {
        int length = Math.min(file.fill(0, HEAD), HEAD);
        String head = new String(file.bytes(), file.index(0), length, ISO_8859_1);
        for (Packing packing : values()) {
            if (packing.mark.matcher(head).lookingAt()) {
                return Optional.of(packing);
            }
        }
        return Optional.empty();
    }

    /** How to get the text, unless this is a bundle. */
    Optional<Decoding> decoding() {
        return Optional.ofNullable(decoding);
    }

    @Override
    public String toString() {
        return label;
    }
}
