package io.warcflow.warc.read;

import io.warcflow.files.Outcome;
import io.warcflow.files.Reject;
import io.warcflow.files.io.ByteSource;
import io.warcflow.files.io.DecodedBytes;
import io.warcflow.files.io.Window;
import io.warcflow.files.source.Position;
import io.warcflow.files.source.RangeFormat;
import io.warcflow.files.source.RangeFormat.Cursor;
import io.warcflow.warc.WarcRecord;
import io.warcflow.warc.read.Wacz.Method;
import io.warcflow.warc.read.Wacz.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a range of a WACZ file. An archive in it that can be cut anywhere is shared among the ranges that it overlaps;
 * any other belongs to the range that holds its first byte.
 */
final class WaczCursor implements Cursor<WarcRecord> {
    private final String name;
    private final ByteSource file;
    private final List<Part> parts;
    private final ArchiveReader reader;
    private final long start;
    private final long end;

    private int index;
    private @Nullable Position resume;
    private @Nullable Cursor<WarcRecord> cursor;
    private @Nullable DecodedBytes inflated;

    WaczCursor(
            String name,
            ByteSource file,
            List<Part> parts,
            ArchiveReader reader,
            long start,
            long end,
            @Nullable Position resume) {
        this.name = name;
        this.file = file;
        this.parts = parts;
        this.reader = reader;
        this.start = start;
        this.end = end;
        this.index = resume == null ? 0 : resume.part();
        this.resume = resume == null || resume.offset() < 0 ? null : resume;
    }

    @Override
    public @Nullable Outcome<WarcRecord> next() throws IOException {
        if (parts.isEmpty() && start == 0 && index++ == 0) {
            return Outcome.rejected(Reject.ofFile(name, "not-a-record", "this zip file holds no web archive."));
        }
        while (index < parts.size()) {
            Part part = parts.get(index);
            if (cursor == null) {
                cursor = open(part);
            }
            Outcome<WarcRecord> outcome = cursor == null ? null : cursor.next();
            if (outcome != null) {
                return outcome;
            }
            Optional<String> fault = part.method() == Method.UNREADABLE && startsHere(part)
                    ? Optional.of("it is encrypted, or compressed by a method other than deflate")
                    : faultAtEnd(part);
            leavePart();
            if (fault.isPresent()) {
                return Outcome.rejected(Reject.ofFile(
                        name + "#" + part.name(), "bad-compression", "in the zip file, " + fault.get() + "."));
            }
        }
        return null;
    }

    private @Nullable Cursor<WarcRecord> open(Part part) throws IOException {
        if (part.method() == Method.UNREADABLE || part.offset() >= end || part.offset() + part.size() < start) {
            return null;
        }
        String partName = name + "#" + part.name();
        ByteSource bytes = file.slice(part.offset(), part.size());
        boolean shared = part.offset() < start || part.offset() + part.size() > end;
        if (shared && part.method() == Method.STORED && reader.cutting(bytes) == RangeFormat.Cutting.ANYWHERE) {
            long to = part.offset() + part.size() > end ? end - part.offset() : RangeFormat.END_OF_FILE;
            return reader.read(partName, bytes, Math.max(start - part.offset(), 0), to, resume);
        }
        if (!startsHere(part)) {
            return null;
        }
        if (part.method() == Method.DEFLATED) {
            inflated = new DecodedBytes(new Window(0).over(bytes), stored -> new ZipData(stored, part.crc()));
            bytes = inflated.slice(0, part.decodedSize());
        }
        return reader.read(partName, bytes, 0, RangeFormat.END_OF_FILE, resume);
    }

    /** Inflates past the stated size, which is when the checksum is checked. */
    private Optional<String> faultAtEnd(Part part) throws IOException {
        if (inflated == null) {
            return Optional.empty();
        }
        return inflated.read(part.decodedSize(), new byte[1 << 16], 0, 1 << 16) < 0
                ? inflated.fault()
                : Optional.of("it is larger than the directory says, and the rest was not read");
    }

    private boolean startsHere(Part part) {
        return part.offset() >= start && part.offset() < end;
    }

    private void leavePart() throws IOException {
        if (inflated != null) {
            inflated.close();
        }
        inflated = null;
        cursor = null;
        resume = null;
        index++;
    }

    @Override
    public Position position() {
        Position inPart = cursor != null ? cursor.position() : resume != null ? resume : Position.at(-1);
        return new Position(index, inPart.offset(), inPart.skip());
    }

    @Override
    public long reached() {
        if (cursor == null) {
            return start;
        }
        Part part = parts.get(index);
        return part.offset() + (inflated != null ? inflated.storedPosition() : Math.min(cursor.reached(), part.size()));
    }

    /** A deflated zip entry, which fails at its end if its checksum is wrong. */
    static final class ZipData extends InflaterInputStream {
        private final CRC32 actual = new CRC32();
        private final long expected;

        ZipData(InputStream stored, long crc) {
            super(stored, new Inflater(true), 1 << 16);
            this.expected = crc;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = super.read(into, offset, length);
            if (count >= 0) {
                actual.update(into, offset, count);
            } else if (actual.getValue() != expected) {
                throw new IOException("its checksum does not match, so records that came out of it may be altered");
            }
            return count;
        }

        @Override
        public void close() {
            inf.end();
        }
    }
}
