package io.warcflow.examples.classify;

import io.warcflow.files.Outcome;
import io.warcflow.files.io.ByteSource;
import io.warcflow.files.io.Window;
import io.warcflow.files.io.WindowStream;
import io.warcflow.files.source.Position;
import io.warcflow.files.source.RangeFormat;
import java.io.IOException;
import org.apache.flink.api.java.tuple.Tuple2;
import org.jspecify.annotations.Nullable;

/** Each file is one record: its name and its framed pixels, or a reject. */
record ImageFormat(Framing framing, long maxPixels) implements RangeFormat<Tuple2<String, byte[]>> {
    private static final int LARGEST_FILE = 128 << 20;

    @Override
    public Session<Tuple2<String, byte[]>> openSession() {
        Window window = new Window(0);
        return new Session<>() {
            @Override
            public Cutting cutting(ByteSource file) {
                return Cutting.NEVER;
            }

            @Override
            public Cursor<Tuple2<String, byte[]>> read(
                    String name, ByteSource file, long start, long end, @Nullable Position resume) {
                return new Cursor<>() {
                    private boolean taken = resume != null && resume.skip() > 0;

                    @Override
                    public @Nullable Outcome<Tuple2<String, byte[]>> next() throws IOException {
                        if (taken) {
                            return null;
                        }
                        Outcome<Tuple2<String, byte[]>> outcome = picture(name, window.over(file));
                        taken = true;
                        return outcome;
                    }

                    @Override
                    public Position position() {
                        return new Position(0, 0, taken ? 1 : 0);
                    }
                };
            }
        };
    }

    private Outcome<Tuple2<String, byte[]>> picture(String name, Window file) throws IOException {
        try {
            ImageDecoder.Decoded decoded = ImageDecoder.decode(content(file), maxPixels);
            return Outcome.of(Tuple2.of(name, framing.apply(decoded.image(), decoded.orientation())));
        } catch (BadImage e) {
            return Outcome.rejected(e.rejectOf(name));
        } catch (RuntimeException e) {
            // A failure of the storage is retried. Any other comes of the image, as from a palette that is too short.
            WindowStream.StorageFailure.rethrowIfCause(e);
            return Outcome.rejected(BadImage.corrupt(e.toString()).rejectOf(name));
        }
    }

    private static byte[] content(Window file) throws IOException, BadImage {
        if (file.size() <= LARGEST_FILE) {
            // A server may not have told the size.
            byte[] content = new WindowStream(file, 0).readNBytes(LARGEST_FILE + 1);
            if (content.length <= LARGEST_FILE) {
                return content;
            }
        }
        throw BadImage.tooLarge("the file has more than 128 MiB.");
    }
}
