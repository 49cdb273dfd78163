package io.warcflow.warc.read;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.warcflow.files.io.Window;
import io.warcflow.warc.read.Framing.Framed;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds the next real record after damage in uncompressed bytes. */
final class RecordSearch {
    private static final byte[] HTTP = "HTTP/".getBytes(US_ASCII);
    private static final byte[] TWO_TRAILERS = "\r\n\r\n\r\n\r\n".getBytes(US_ASCII);
    private static final int LONGEST_HEADER = 64 << 10;

    /** How far past a damaged record's stated end an archive inside it is followed. */
    private static final long NESTED_OVERRUN = 64L << 20;

    private RecordSearch() {}

    /** The start of the first whole record after the damaged one, or the end of the content. */
    static long after(Content content, long damaged) throws IOException {
        Window in = content.window();
        long at = pastNestedArchive(content, damaged);
        for (int available = in.fill(at, 1); available > 0; available = in.fill(at, 1)) {
            byte[] bytes = in.bytes();
            int from = in.index(at);
            int i = 0;
            while (i < available && bytes[from + i] != 'W' && bytes[from + i] != '\n') {
                i++;
            }
            at += i;
            if (i < available) {
                if (bytes[from + i] == '\n' ? startsArcRecord(content, at + 1) : startsWarcRecord(content, at)) {
                    return in.byteAt(at) == '\n' ? at + 1 : at;
                }
                at++;
            }
        }
        return at;
    }

    static boolean startsWarcRecord(Content content, long at) throws IOException {
        return content.window().startsWith(at, HeaderParser.WARC) && frame(content, at) != null;
    }

    private static boolean startsArcRecord(Content content, long at) throws IOException {
        ArcLine line = content.window().byteAt(at) < 0 ? null : ArcLine.at(content, at);
        return line != null && line.isCertain() && frame(content, at) != null;
    }

    /**
     * Where the search begins. If the damaged record's payload is itself an archive, its records are passed over. They
     * show by ending in two trailers, theirs and the outer record's, or by breaking off before the outer one's end.
     */
    private static long pastNestedArchive(Content content, long damaged) throws IOException {
        Window in = content.window();
        long payload;
        long statedEnd = damaged;
        try {
            HeaderParser.Head head = HeaderParser.parse(content, damaged);
            payload = head.blockStart();
            statedEnd = head.blockEnd();
        } catch (Damage e) {
            // Junk may end in a blank line too, and then real records follow.
            payload = afterBlankLine(in, damaged);
            if (payload > damaged && !showsHeader(in, damaged, payload)) {
                return damaged + 1;
            }
        }
        if (payload > damaged && in.startsWith(payload, HTTP)) {
            payload = afterBlankLine(in, payload);
        }
        if (payload <= damaged || !in.startsWith(payload, HeaderParser.WARC)) {
            return damaged + 1;
        }
        long at = payload;
        while (at < statedEnd + NESTED_OVERRUN) {
            Framed inner = frame(content, at);
            if (inner == null) {
                break;
            }
            if (in.startsWith(inner.end() - TWO_TRAILERS.length / 2, TWO_TRAILERS)) {
                return inner.next();
            }
            at = inner.next();
        }
        return at > statedEnd ? damaged + 1 : in.byteAt(at) < 0 ? at : at + 1;
    }

    /** Whether these bytes have a field that nearly every WARC and HTTP header has. */
    static boolean showsHeader(Window in, long from, long to) throws IOException {
        int length = (int) (to - from);
        in.fill(from, length);
        return new String(in.bytes(), in.index(from), length, US_ASCII).contains("Content-");
    }

    /** The position after the next blank line, or -1 if there is none nearby. */
    private static long afterBlankLine(Window in, long from) throws IOException {
        for (long at = from; at < from + LONGEST_HEADER && in.byteAt(at) >= 0; at++) {
            if (in.byteAt(at) == '\n') {
                long next = in.byteAt(at + 1) == '\r' ? at + 2 : at + 1;
                if (in.byteAt(next) == '\n') {
                    return next + 1;
                }
            }
        }
        return -1;
    }

    private static @Nullable Framed frame(Content content, long at) throws IOException {
        try {
            return Framing.read(content, at, ReadOptions.NOTHING);
        } catch (Damage e) {
            return null;
        }
    }
}
