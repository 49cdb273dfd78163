package io.warcflow.warc.read;

import io.warcflow.files.io.Window;
import io.warcflow.files.io.WindowStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/** LZ4 frames. FastWARC links their blocks, which commons-compress reads and lz4-java does not. */
final class Lz4Codec implements Codec {
    static final byte[] MAGIC = {0x04, 0x22, 0x4d, 0x18};

    private static final int LARGEST_BLOCK = 4 << 20;

    private WindowStream stored = new WindowStream(new Window(0), 0);
    private InputStream frame = InputStream.nullInputStream();
    private long end;

    @Override
    public String memberName() {
        return "LZ4 frame";
    }

    @Override
    public byte[] magic() {
        return MAGIC;
    }

    @Override
    public int proofLength() {
        return LARGEST_BLOCK + (64 << 10);
    }

    @Override
    public void start(Window in, long offset) throws IOException, Damage {
        end = -1;
        if (!in.startsWith(offset, MAGIC)) {
            throw notAMember(in, offset);
        }
        stored = new WindowStream(in, offset);
        try {
            frame = new FramedLZ4CompressorInputStream(stored, false);
        } catch (IOException | RuntimeException e) {
            throw damage(e);
        }
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException, Damage {
        try {
            int count = 0;
            while (count == 0) {
                count = frame.read(into, offset, length);
            }
            end = count < 0 ? stored.position() : -1;
            return count;
        } catch (IOException | RuntimeException e) {
            throw damage(e);
        }
    }

    private Damage damage(Exception failure) throws IOException {
        WindowStream.StorageFailure.rethrowIfCause(failure);
        return stored.reachedEnd()
                ? cutShort()
                : new Damage(Damage.Kind.COMPRESSION, "LZ4 data is damaged (" + failure.getMessage() + ")");
    }

    @Override
    public long end() {
        return end;
    }

    @Override
    public void close() {}
}
