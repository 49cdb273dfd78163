package io.warcflow.warc.http;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.decoder.DecoderJNI;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/** Brotli, on the library's bare decoder: its stream cannot tell a cut body from a corrupt one or from junk after it. */
final class Brotli {
    private Brotli() {}

    static Decoded decode(Payload input, int room) {
        if (!Brotli4jLoader.isAvailable()) {
            return Coding.UNSUPPORTED.decode(input, room);
        }
        return Feed.decode(input, feed -> {
            byte[] piece = new byte[Math.min(Feed.PIECE, input.length() + 1)];
            DecoderJNI.Wrapper decoder = open(piece.length);
            try {
                return run(decoder, feed, piece, new Output(input, room));
            } finally {
                decoder.destroy();
            }
        });
    }

    private static Decoded run(DecoderJNI.Wrapper decoder, Feed feed, byte[] piece, Output output) {
        while (true) {
            DecoderJNI.Status status = decoder.getStatus();
            if (status == DecoderJNI.Status.ERROR) {
                return output.finish(Payload.CORRUPT, feed.position());
            } else if (status == DecoderJNI.Status.NEEDS_MORE_OUTPUT || decoder.hasOutput()) {
                if (!append(decoder.pull(), output)) {
                    return output.finish(Payload.LIMIT, feed.position());
                }
            } else if (status == DecoderJNI.Status.DONE) {
                return output.finish(null, feed.position());
            } else if (status == DecoderJNI.Status.OK) {
                decoder.push(0);
            } else {
                int count = feed.read(piece, 0, piece.length);
                if (count < 0) {
                    return output.finish(Payload.ENDS_EARLY, feed.position());
                }
                decoder.getInputBuffer().clear().put(piece, 0, count);
                decoder.push(count);
            }
        }
    }

    private static boolean append(ByteBuffer bytes, Output output) {
        while (bytes.hasRemaining()) {
            int count = Math.min(bytes.remaining(), output.reserve());
            if (count == 0) {
                return false;
            }
            bytes.get(output.array, output.size, count);
            output.size += count;
        }
        return true;
    }

    private static DecoderJNI.Wrapper open(int pieceSize) {
        try {
            return new DecoderJNI.Wrapper(pieceSize);
        } catch (IOException e) {
            throw new UncheckedIOException("No native memory is left for a brotli decoder.", e);
        }
    }
}
