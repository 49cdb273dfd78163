package io.warcflow.testing;

import com.github.luben.zstd.ZstdCompressCtx;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;

/** Packs records into the bytes of an archive file. Archives of one coding can be joined with {@link #concat}. */
public final class Archives {
    private static final int ZSTD_DICTIONARY_FRAME_MAGIC = 0x184D2A5D;

    /** How the WARC-zstd dictionary frame holds its dictionary. */
    public enum DictionaryFrame {
        RAW,
        COMPRESSED
    }

    private interface Compressor {
        OutputStream wrap(OutputStream out) throws IOException;
    }

    private Archives() {}

    public static byte[] concat(byte[]... pieces) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (byte[] piece : pieces) {
            out.writeBytes(piece);
        }
        return out.toByteArray();
    }

    public static byte[] plain(Part... records) {
        return plain(List.of(records));
    }

    public static byte[] plain(List<? extends Part> records) {
        return perRecord(records, bytes -> bytes);
    }

    public static byte[] gzipPerRecord(Part... records) {
        return gzipPerRecord(List.of(records));
    }

    public static byte[] gzipPerRecord(List<? extends Part> records) {
        return gzipPerRecord(Deflater.DEFAULT_COMPRESSION, records);
    }

    /** At level 0 the records stand verbatim in stored blocks, which lays a nested archive bare. */
    public static byte[] gzipPerRecord(int level, List<? extends Part> records) {
        return perRecord(records, bytes -> gzip(level, bytes));
    }

    public static byte[] gzipWhole(Part... records) {
        return gzipWhole(List.of(records));
    }

    public static byte[] gzipWhole(List<? extends Part> records) {
        return gzip(plain(records));
    }

    /** Starts a gzip member every so many decoded bytes, wherever in a record that falls. */
    public static byte[] gzipMembersOf(int decodedBytes, List<? extends Part> records) {
        if (decodedBytes < 1) {
            throw new IllegalArgumentException("A member needs at least one byte, not " + decodedBytes + ".");
        }
        ByteBuffer rest = ByteBuffer.wrap(plain(records));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        while (rest.hasRemaining()) {
            byte[] member = new byte[Math.min(decodedBytes, rest.remaining())];
            rest.get(member);
            out.writeBytes(gzip(member));
        }
        return out.toByteArray();
    }

    /** One gzip member. */
    public static byte[] gzip(byte[] bytes) {
        return gzip(Deflater.DEFAULT_COMPRESSION, bytes);
    }

    public static byte[] gzip(int level, byte[] bytes) {
        GzipParameters parameters = new GzipParameters();
        parameters.setCompressionLevel(level);
        return compress(bytes, out -> new GzipCompressorOutputStream(out, parameters));
    }

    /**
     * Writes a file of one gzip member: the record, with so many zero bytes added to its block and its Content-Length.
     * A gigabyte of zeros takes about a megabyte. Read the file and {@link #concat} it to put records around it.
     */
    public static Path writeGzipWithZeros(Path file, TestRecord record, long zeros) throws IOException {
        byte[] block = record.block();
        byte[] header = record.withContentLength(block.length + zeros).headerBytes();
        ZeroRunGzip.write(file, concat(header, block), zeros, record.trailerBytes());
        return file;
    }

    public static byte[] zstdPerRecord(Part... records) {
        return zstdPerRecord(List.of(records));
    }

    public static byte[] zstdPerRecord(List<? extends Part> records) {
        return perRecord(records, Archives::zstd);
    }

    /** A dictionary frame, then frames that cannot be decoded without it. */
    public static byte[] zstdPerRecord(DictionaryFrame frame, List<? extends Part> records) {
        byte[] dictionary = ZstdDictionary.bytes();
        byte[] stored = frame == DictionaryFrame.COMPRESSED ? zstd(dictionary) : dictionary;
        byte[] frameHeader = ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(ZSTD_DICTIONARY_FRAME_MAGIC)
                .putInt(stored.length)
                .array();
        try (ZstdCompressCtx context = new ZstdCompressCtx()) {
            context.setChecksum(true).loadDict(dictionary);
            return concat(frameHeader, stored, perRecord(records, context::compress));
        }
    }

    /** One zstd frame, with its content size and checksum. */
    public static byte[] zstd(byte[] bytes) {
        try (ZstdCompressCtx context = new ZstdCompressCtx()) {
            return context.setChecksum(true).compress(bytes);
        }
    }

    public static byte[] lz4PerRecord(Part... records) {
        return lz4PerRecord(List.of(records));
    }

    public static byte[] lz4PerRecord(List<? extends Part> records) {
        return perRecord(records, Archives::lz4);
    }

    /** One LZ4 frame of independent 64 KiB blocks, with a content checksum. */
    public static byte[] lz4(byte[] bytes) {
        return compress(bytes, out -> new FramedLZ4CompressorOutputStream(out, new Parameters(BlockSize.K64)));
    }

    /** A WACZ with the given files under {@code archive/}, in the order of their names and uncompressed by ZIP. */
    public static byte[] waczStored(Map<String, byte[]> archives) {
        return Wacz.pack(ZipEntry.STORED, archives);
    }

    /** Like {@link #waczStored}, with deflated members whose sizes follow their data. */
    public static byte[] waczDeflated(Map<String, byte[]> archives) {
        return Wacz.pack(ZipEntry.DEFLATED, archives);
    }

    /** A copy with one bit inverted. Bit 0 is the lowest of the first byte, bit 8 the lowest of the second. */
    public static byte[] flipBit(byte[] bytes, long bit) {
        byte[] flipped = bytes.clone();
        flipped[Math.toIntExact(bit >> 3)] ^= (byte) (1 << (bit & 7));
        return flipped;
    }

    private static byte[] perRecord(List<? extends Part> records, UnaryOperator<byte[]> coding) {
        return concat(records.stream().map(Part::bytes).map(coding).toArray(byte[][]::new));
    }

    private static byte[] compress(byte[] bytes, Compressor compressor) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (OutputStream compressing = compressor.wrap(out)) {
            compressing.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }
}
