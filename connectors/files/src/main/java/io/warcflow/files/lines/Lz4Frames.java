package io.warcflow.files.lines;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/** All frames of an LZ4 file. The library tells of an end at a block that is empty, or is cut off after its size. */
final class Lz4Frames extends FramedLZ4CompressorInputStream {
    Lz4Frames(InputStream file) throws IOException {
        super(file, true);
    }

    /** Only an end that is told without taking more input is real. */
    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        while (true) {
            long before = getCompressedCount();
            int count = super.read(into, offset, length);
            if (count >= 0 || getCompressedCount() == before) {
                return count;
            }
        }
    }
}
