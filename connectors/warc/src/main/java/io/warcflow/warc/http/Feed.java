package io.warcflow.warc.http;

import java.io.InputStream;
import java.util.function.Function;

/**
 * Hands a body to a decoder in pieces. Brotli and zstd drop what they decoded in the call that meets an error, so after
 * an error the body is decoded once more, with the piece that failed given a byte at a time.
 */
final class Feed extends InputStream {
    static final int PIECE = 16 << 10;

    private final Payload input;
    private final int slowFrom;
    private int position;
    private int lastPiece;
    private boolean exhausted;

    private Feed(Payload input, int slowFrom) {
        this.input = input;
        this.slowFrom = slowFrom;
    }

    static Decoded decode(Payload input, Function<Feed, Decoded> decoder) {
        Feed feed = new Feed(input, Integer.MAX_VALUE);
        Decoded decoded = decoder.apply(feed);
        if (!decoded.stoppedBy(Payload.CORRUPT)) {
            return decoded;
        }
        return decoder.apply(new Feed(input, feed.lastPiece));
    }

    int position() {
        return position;
    }

    /** Whether the decoder has asked for more than there is. */
    boolean exhausted() {
        return exhausted;
    }

    @Override
    public int read() {
        return advance(1) < 0 ? -1 : input.at(lastPiece);
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        int count = length == 0 ? 0 : advance(length);
        if (count > 0) {
            System.arraycopy(input.array, input.from + lastPiece, into, offset, count);
        }
        return count;
    }

    private int advance(int wanted) {
        int count = Math.min(Math.min(wanted, position >= slowFrom ? 1 : PIECE), input.length() - position);
        if (count == 0) {
            exhausted = true;
            return -1;
        }
        lastPiece = position;
        position += count;
        return count;
    }
}
