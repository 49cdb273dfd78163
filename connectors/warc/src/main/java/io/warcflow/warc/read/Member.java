package io.warcflow.warc.read;

import static java.util.Objects.requireNonNull;

import io.warcflow.files.io.ByteSource;
import io.warcflow.files.io.Window;
import io.warcflow.warc.read.HeaderParser.Head;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The decoded bytes of one member at a time, in a buffer that is used again for the next.
 *
 * <p>A member of up to {@link #BUFFERED} bytes is decoded and checked when it is loaded. Of a larger one only that much
 * is; the rest streams, and a step back in it decodes again from the start.
 */
final class Member implements ByteSource {
    static final int BUFFERED = 16 << 20;

    // Nearly all members fit the first sizes, which keep the buffers in cache and read little past a range's end.
    private static final int USUAL_STORED = 256 << 10;
    private static final int USUAL_DECODED = 2 << 20;
    private static final int LARGE_STORED = 8 << 20;

    private final Window view = new Window(0);
    private final Window largeView = new Window(0);
    private byte[] buffer = new byte[0];
    private Window stored = new Window(0);
    private @Nullable Codec codec;

    private long offset = -1;
    private int buffered;
    private long streamed;
    private boolean ended;
    private long size;
    private long end;
    private @Nullable Damage fault;

    void beginFile(Window stored, Codec codec) throws IOException {
        this.stored = stored;
        this.codec = codec;
        offset = -1;
        codec.beginFile(stored);
    }

    Window stored() {
        return stored;
    }

    Codec codec() {
        return requireNonNull(codec);
    }

    /** Moves to the member at a stored offset. */
    Member load(long at) throws IOException {
        if (at == offset) {
            return this;
        }
        offset = at;
        fault = null;
        ended = false;
        grow(USUAL_DECODED);
        Codec.Decoded whole = codec().decodeAtOnce(stored, at, USUAL_STORED, buffer);
        if (whole == null && codec() instanceof GzipCodec && stored.startsWith(at, GzipCodec.MAGIC)) {
            grow(BUFFERED);
            whole = codec().decodeAtOnce(stored, at, LARGE_STORED, buffer);
        }
        if (whole != null && whole.length() < BUFFERED) {
            buffered = whole.length();
            finish(buffered, at + whole.storedLength());
            return this;
        }
        restart();
        for (buffered = 0; !ended && buffered < BUFFERED; ) {
            grow(buffered < buffer.length ? 0 : BUFFERED);
            buffered += Math.max(stream(buffer, buffered, buffer.length - buffered), 0);
        }
        return this;
    }

    /** The first decoded bytes at a stored offset, for a look at a place that may be no member at all. */
    Content peek(long at, int length) throws IOException {
        offset = at;
        fault = null;
        ended = false;
        grow(USUAL_DECODED);
        restart();
        int count = 0;
        while (!ended && count < length) {
            count += Math.max(stream(buffer, count, length - count), 0);
        }
        offset = -1;
        view.wrap(buffer, count);
        return () -> view;
    }

    /** Whether the whole member is in the buffer, and its checksum is right. */
    boolean isBuffered() {
        return buffered < BUFFERED && fault == null;
    }

    boolean isEmpty() {
        return buffered == 0 && fault == null;
    }

    /** Whether it is too large to be checked before its first bytes are used. */
    boolean isLarge() {
        return buffered == BUFFERED;
    }

    /** The damage found so far. */
    @Nullable
    Damage fault() {
        return fault;
    }

    /** The buffered bytes. */
    Content content() {
        view.wrap(buffer, buffered);
        return () -> view;
    }

    /** The header of the one record that fills this member, or null if it holds anything else or is damaged. */
    @Nullable
    Head soleRecord() throws IOException {
        if (!isLarge()) {
            return fault == null ? Framing.filling(content()) : null;
        }
        largeView.over(this);
        Head head = Framing.filling(() -> largeView);
        return fault == null ? head : null;
    }

    /** Decodes to the end, after which {@link #fault}, {@link #decodedSize} and {@link #end} are final. */
    Member drain() throws IOException {
        if (!ended) {
            byte[] scratch = new byte[1 << 16];
            while (!ended) {
                stream(scratch, 0, scratch.length);
            }
        }
        return this;
    }

    /** Whether it was once decoded to its end, as by {@link #drain}. */
    boolean hasEnded() {
        return ended;
    }

    long decodedSize() {
        return size;
    }

    /** The stored byte after the member, or -1 while or where that is unknown. */
    long end() {
        return ended ? end : -1;
    }

    @Override
    public long size() {
        return UNKNOWN_SIZE;
    }

    @Override
    public int read(long position, byte[] into, int at, int length) throws IOException {
        if (position < buffered) {
            int count = (int) Math.min(length, buffered - position);
            System.arraycopy(buffer, (int) position, into, at, count);
            return count;
        }
        if (ended && position >= size) {
            return -1;
        }
        if (position < streamed) {
            restart();
        }
        while (streamed < position) {
            if (stream(into, at, (int) Math.min(length, position - streamed)) < 0) {
                return -1;
            }
        }
        return stream(into, at, length);
    }

    private void restart() throws IOException {
        streamed = 0;
        try {
            codec().start(stored, offset);
        } catch (Damage damage) {
            fault = damage;
            finish(0, -1);
        }
    }

    private int stream(byte[] into, int at, int length) throws IOException {
        try {
            int count = codec().read(into, at, length);
            if (count >= 0) {
                streamed += count;
                return count;
            }
        } catch (Damage damage) {
            fault = damage;
        }
        finish(streamed, codec().end());
        return -1;
    }

    private void finish(long decodedSize, long storedEnd) {
        ended = true;
        size = decodedSize;
        end = storedEnd;
    }

    private void grow(int capacity) {
        if (buffer.length < capacity) {
            buffer = Arrays.copyOf(buffer, capacity);
        }
    }
}
