package io.warcflow.files.lines;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;

/** All streams of a bzip2 file. The library's bulk read would drop the good blocks of the call that meets a fault. */
final class Bzip2Streams extends InputStream {
    private final InputStream decoder;
    private @Nullable IOException fault;

    Bzip2Streams(InputStream file) throws IOException {
        decoder = new BZip2CompressorInputStream(file, true);
    }

    @Override
    public int read() throws IOException {
        if (fault != null) {
            throw fault;
        }
        try {
            return decoder.read();
        } catch (IOException e) {
            fault = e;
            throw e;
        }
    }

    /** The inherited method reads byte by byte and returns what it has at a fault, which the next call then meets. */
    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        return super.read(into, offset, length);
    }

    @Override
    public void close() throws IOException {
        decoder.close();
    }
}
