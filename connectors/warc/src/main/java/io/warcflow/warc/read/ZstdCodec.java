package io.warcflow.warc.read;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdDictDecompress;
import com.github.luben.zstd.ZstdException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.warcflow.files.io.Window;
import io.warcflow.warc.read.Damage.Kind;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Zstandard frames, with the dictionary that WARC-zstd puts in a skippable frame at the start of a file. */
final class ZstdCodec implements Codec {
    static final byte[] MAGIC = {0x28, (byte) 0xb5, 0x2f, (byte) 0xfd};
    static final byte[] DICTIONARY_MAGIC = {0x5d, 0x2a, 0x4d, 0x18};

    private static final int LARGEST_BLOCK = 128 << 10;
    static final int LARGEST_DICTIONARY = 16 << 20;
    private static final int LARGEST_DAMAGED_FRAME = 4 << 20;

    private final ZstdDecompressCtx context = new ZstdDecompressCtx();
    private @Nullable ZstdDictDecompress dictionary;
    private Window in = new Window(0);
    private long start;
    private long position;
    private boolean finished;

    /** Whether a frame without data, which both zstd and LZ4 allow, starts here. */
    static boolean startsSkippableFrame(Window in, long at) throws IOException {
        return (in.byteAt(at) & 0xf0) == 0x50 && in.startsWith(at + 1, Arrays.copyOfRange(DICTIONARY_MAGIC, 1, 4));
    }

    @Override
    public String memberName() {
        return "zstd frame";
    }

    @Override
    public byte[] magic() {
        return MAGIC;
    }

    @Override
    public int proofLength() {
        return LARGEST_BLOCK + (32 << 10);
    }

    /** A dictionary that cannot be read is left out. The frames that need it then fail, and are rejected. */
    @Override
    public void beginFile(Window in) throws IOException {
        dropDictionary();
        if (!in.startsWith(0, DICTIONARY_MAGIC) || in.fill(0, 8) < 8) {
            return;
        }
        int size = ByteBuffer.wrap(in.bytes()).order(ByteOrder.LITTLE_ENDIAN).getInt(in.index(4));
        if (size <= 0 || size > LARGEST_DICTIONARY || in.fill(8, size) < size) {
            return;
        }
        boolean compressed = in.startsWith(8, MAGIC);
        InputStream stored = new ByteArrayInputStream(in.bytes(), in.index(8), size);
        try (InputStream content = compressed ? new ZstdInputStreamNoFinalizer(stored) : stored) {
            dictionary = new ZstdDictDecompress(content.readNBytes(LARGEST_DICTIONARY));
        } catch (IOException | ZstdException | IllegalStateException unreadable) {
            dictionary = null;
        }
    }

    @Override
    public void start(Window in, long offset) throws IOException, Damage {
        this.in = in;
        start = offset;
        position = offset;
        finished = false;
        if (!in.startsWith(offset, MAGIC) && !startsSkippableFrame(in, offset)) {
            throw notAMember(in, offset);
        }
        context.reset();
        if (dictionary != null) {
            context.loadDict(dictionary);
        }
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException, Damage {
        ByteBuffer output = ByteBuffer.wrap(into, offset, length);
        while (!finished && output.position() == offset) {
            // A block at a time, because a call that fails does not say what it had decoded.
            int available = Math.min(in.fill(position, 1), LARGEST_BLOCK);
            ByteBuffer input = ByteBuffer.wrap(in.bytes(), available == 0 ? 0 : in.index(position), available);
            try {
                finished = context.decompressByteBufferStream(output, input);
            } catch (ZstdException e) {
                // The streaming call gives its code negated.
                throw Math.abs(e.getErrorCode()) == Zstd.errChecksumWrong()
                        ? new Damage(Kind.CHECKSUM, "zstd checksum does not match")
                        : new Damage(Kind.COMPRESSION, "zstd data cannot be decoded (" + e.getMessage() + ")");
            }
            position += available - input.remaining();
            if (available == 0 && !finished && output.position() == offset) {
                throw cutShort();
            }
        }
        return output.position() > offset ? output.position() - offset : -1;
    }

    @Override
    public long end() throws IOException {
        if (finished) {
            return position;
        }
        // Block headers give a frame's size without decoding it.
        int available = in.fill(start, LARGEST_DAMAGED_FRAME);
        try {
            return start + Zstd.findFrameCompressedSize(in.bytes(), in.index(start), available);
        } catch (ZstdException e) {
            return -1;
        }
    }

    private void dropDictionary() {
        context.reset();
        if (dictionary != null) {
            dictionary.close();
            dictionary = null;
        }
    }

    @Override
    public void close() {
        dropDictionary();
        context.close();
    }
}
