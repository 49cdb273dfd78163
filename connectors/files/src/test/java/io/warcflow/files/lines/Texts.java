package io.warcflow.files.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warcflow.files.Outcome;
import io.warcflow.files.Reject;
import io.warcflow.files.io.ByteSource;
import io.warcflow.files.source.Position;
import io.warcflow.files.source.RangeFormat;
import io.warcflow.testing.Archives;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Reads texts in memory, without a job. */
final class Texts {
    private Texts() {}

    /** A file that gives at most {@code piece} bytes at a time, and counts them. */
    static final class Memory implements ByteSource {
        private final byte[] bytes;
        private final int piece;
        long served;

        Memory(byte[] bytes, int piece) {
            this.bytes = bytes;
            this.piece = piece;
        }

        @Override
        public long size() {
            return bytes.length;
        }

        @Override
        public int read(long position, byte[] into, int offset, int length) {
            if (position >= bytes.length) {
                return -1;
            }
            int count = (int) Math.min(Math.min(length, piece), bytes.length - position);
            System.arraycopy(bytes, (int) position, into, offset, count);
            served += count;
            return count;
        }
    }

    static LineSource.Builder source() {
        return LineSource.builder("unused");
    }

    static List<Outcome<Line>> read(String text) throws IOException {
        return read(text.getBytes(UTF_8));
    }

    static List<Outcome<Line>> read(byte[] file) throws IOException {
        return read(source(), file);
    }

    static List<Outcome<Line>> read(LineSource.Builder source, byte[] file) throws IOException {
        return read(source, new Memory(file, Integer.MAX_VALUE), file.length, false);
    }

    /** Cuts as the format allows. With {@code resuming}, each outcome comes from a new cursor. */
    static List<Outcome<Line>> read(LineSource.Builder source, ByteSource file, long split, boolean resuming)
            throws IOException {
        List<Outcome<Line>> outcomes = new ArrayList<>();
        try (RangeFormat.Session<Line> session = source.format().openSession()) {
            boolean cut = session.cutting(file) == RangeFormat.Cutting.ANYWHERE;
            for (long start = 0; start != RangeFormat.END_OF_FILE; ) {
                long end = cut && start + split < file.size() ? start + split : RangeFormat.END_OF_FILE;
                RangeFormat.Cursor<Line> cursor = session.read("f", file, start, end, null);
                for (Outcome<Line> outcome = cursor.next(); outcome != null; outcome = cursor.next()) {
                    outcomes.add(outcome);
                    if (resuming) {
                        Position position = cursor.position();
                        cursor = session.read("f", file, start, end, position);
                    }
                }
                start = end;
            }
        }
        return outcomes;
    }

    static List<Line> lines(List<Outcome<Line>> outcomes) {
        return outcomes.stream()
                .filter(Outcome.Value.class::isInstance)
                .map(outcome -> ((Outcome.Value<Line>) outcome).value())
                .toList();
    }

    static List<Reject> rejects(List<Outcome<Line>> outcomes) {
        return outcomes.stream()
                .filter(Outcome.Rejected.class::isInstance)
                .map(outcome -> ((Outcome.Rejected<Line>) outcome).reject())
                .toList();
    }

    /** Each line's text, each reject as {@code !reason}, and each count as {@code +amount}. */
    static List<String> told(List<Outcome<Line>> outcomes) {
        return outcomes.stream()
                .map(outcome -> outcome instanceof Outcome.Value<Line> line
                        ? line.value().text()
                        : outcome instanceof Outcome.Rejected<Line> rejected
                                ? "!" + rejected.reject().reason()
                                : "+" + ((Outcome.Counted<Line>) outcome).amount())
                .toList();
    }

    static byte[] pack(String compression, String text) throws IOException {
        return pack(compression, text.getBytes(UTF_8));
    }

    static byte[] pack(String compression, byte[] bytes) throws IOException {
        return switch (compression) {
            case "gzip" -> Archives.gzip(bytes);
            case "zstd" -> Archives.zstd(bytes);
            case "lz4" -> Archives.lz4(bytes);
            case "xz", "bzip2" -> {
                ByteArrayOutputStream packed = new ByteArrayOutputStream();
                try (OutputStream out = compression.equals("xz")
                        ? new XZOutputStream(packed, new LZMA2Options(0))
                        : new BZip2CompressorOutputStream(packed, 1)) {
                    out.write(bytes);
                }
                yield packed.toByteArray();
            }
            default -> throw new IllegalArgumentException(compression);
        };
    }
}
