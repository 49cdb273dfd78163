package io.warcflow.files.lines;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * All members of a gzip file. Left alone, the JDK's stream ends in silence at a member whose header is damaged or has
 * not yet arrived; that of Commons Compress drops the text that it decoded in the call that meets a fault.
 */
final class GzipMembers extends GZIPInputStream {
    private static final int TRAILER = 8;

    /** The inflater's output is lost in a call that meets bad data, so calls are kept small. */
    private static final int LARGEST_READ = 16 << 10;

    private final Stored stored;
    private long filledTo;
    private boolean reading;

    GzipMembers(InputStream file) throws IOException {
        this(new Stored(file));
    }

    private GzipMembers(Stored stored) throws IOException {
        super(stored, 64 << 10);
        this.stored = stored;
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        filledTo = stored.position;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (reading) {
            // The JDK calls itself for each next member, which overflows the stack on a long run of empty ones.
            return 0;
        }
        reading = true;
        try {
            int count;
            do {
                count = super.read(into, offset, Math.min(length, LARGEST_READ));
            } while (count == 0 && length > 0);
            if (count < 0 && !stored.hasOnlyZerosFrom(filledTo - inf.getRemaining() + TRAILER)) {
                throw new ZipException("what follows a member is not gzip");
            }
            return count;
        } finally {
            reading = false;
        }
    }

    /** Remembers where the last byte other than zero was, since tapes and some tools pad files with zeros. */
    private static final class Stored extends InputStream {
        private final InputStream file;
        private final byte[] single = new byte[1];
        private long position;
        private long zerosFrom;

        Stored(InputStream file) {
            this.file = file;
        }

        boolean hasOnlyZerosFrom(long start) throws IOException {
            byte[] rest = new byte[4096];
            while (zerosFrom <= start) {
                if (read(rest, 0, rest.length) < 0) {
                    return true;
                }
            }
            return false;
        }

        @Override
        public int read() throws IOException {
            return read(single, 0, 1) < 0 ? -1 : single[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = file.read(into, offset, length);
            for (int end = count; end > 0; end--) {
                if (into[offset + end - 1] != 0) {
                    zerosFrom = position + end;
                    break;
                }
            }
            position += Math.max(count, 0);
            return count;
        }

        /** Makes the JDK always look for another member. */
        @Override
        public int available() {
            return 1;
        }
    }
}
