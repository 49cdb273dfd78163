package io.warcflow.warc.http;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;

/** Zstd, in any number of frames. It decodes in whole blocks of up to 128 KiB, so a cut loses the block it falls in. */
final class Zstandard {
    private Zstandard() {}

    static Decoded decode(Payload input, int room) {
        if (Sniffer.magic(input) != Coding.ZSTD) {
            boolean cutInMagic = input.length() == 1 && input.at(0) == 0x28;
            return new Output(input, 0).finish(cutInMagic ? Payload.ENDS_EARLY : Payload.CORRUPT, 0);
        }
        return Feed.decode(input, feed -> run(feed, new Output(input, room)));
    }

    private static Decoded run(Feed feed, Output output) {
        try (InputStream frames = new ZstdInputStreamNoFinalizer(feed, RecyclingBufferPool.INSTANCE)) {
            for (int space = output.reserve(); space > 0; space = output.reserve()) {
                int count = frames.read(output.array, output.size, space);
                if (count < 0) {
                    return output.finish(null, feed.position());
                }
                output.size += count;
            }
            return output.finish(Payload.LIMIT, feed.position());
        } catch (IOException e) {
            // The first frame has the magic number, so this error can only mean junk after a whole frame.
            if (e instanceof ZstdIOException error && error.getErrorCode() == Zstd.errPrefixUnknown()) {
                return output.finish(null, feed.position());
            }
            return output.finish(feed.exhausted() ? Payload.ENDS_EARLY : Payload.CORRUPT, feed.position());
        }
    }
}
