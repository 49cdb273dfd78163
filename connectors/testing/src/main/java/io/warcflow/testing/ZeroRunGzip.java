package io.warcflow.testing;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Writes one gzip member around a long run of zeros. Flushed deflate blocks that refer to nothing before them can be
 * repeated, so one chunk is compressed once and only the checksum sees every byte.
 */
final class ZeroRunGzip {
    private static final byte[] HEADER = {0x1f, (byte) 0x8b, 8, 0, 0, 0, 0, 0, 0, (byte) 0xff};
    private static final byte[] EMPTY_FINAL_BLOCK = {3, 0};
    private static final int CHUNK_BYTES = 1 << 20;

    private ZeroRunGzip() {}

    static void write(Path file, byte[] before, long zeros, byte[] after) throws IOException {
        byte[] chunk = new byte[CHUNK_BYTES];
        byte[] deflatedChunk = blocks(chunk);
        byte[] tail = Archives.concat(new byte[(int) (zeros % CHUNK_BYTES)], after);
        CRC32 crc = new CRC32();
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            out.write(HEADER);
            out.write(blocks(before));
            crc.update(before);
            for (long i = 0; i < zeros / CHUNK_BYTES; i++) {
                out.write(deflatedChunk);
                crc.update(chunk);
            }
            out.write(blocks(tail));
            crc.update(tail);
            out.write(EMPTY_FINAL_BLOCK);
            out.write(ByteBuffer.allocate(8)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt((int) crc.getValue())
                    .putInt((int) (before.length + zeros + after.length))
                    .array());
        }
    }

    private static byte[] blocks(byte[] bytes) {
        Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
        try {
            deflater.setInput(bytes);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            byte[] buffer = new byte[8192];
            int length;
            do {
                length = deflater.deflate(buffer, 0, buffer.length, Deflater.FULL_FLUSH);
                out.write(buffer, 0, length);
            } while (length == buffer.length);
            return out.toByteArray();
        } finally {
            deflater.end();
        }
    }
}
