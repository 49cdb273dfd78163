package io.warcflow.files.lines;

import java.io.IOException;
import java.io.InputStream;
import org.tukaani.xz.XZInputStream;

/** All streams of an xz file. */
final class XzStreams extends XZInputStream {
    /** Four times what {@code xz -9} needs. A damaged header could otherwise ask for gigabytes. */
    private static final int MEMORY_KIB = 260 << 10;

    /** The library drops what it decoded in the call that meets a fault, so calls are kept small. */
    private static final int LARGEST_READ = 4 << 10;

    XzStreams(InputStream file) throws IOException {
        super(file, MEMORY_KIB);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        return super.read(into, offset, Math.min(length, LARGEST_READ));
    }
}
