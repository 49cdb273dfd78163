package io.warcflow.pages.html;

/** Copies a page's text as well-formed UTF-8 with no NUL or CR. What cannot be decoded becomes U+FFFD. */
public final class Characters {
    /** Character references are decoded. */
    static final int REFERENCES = 1;

    /** White space stays as it is. Otherwise a run of it is one space, and there is none after {@code floor}. */
    static final int VERBATIM = 2;

    /** As in an attribute, where {@code &copy=1} is no reference. */
    static final int ATTRIBUTE = 4;

    /** With {@link #VERBATIM}: a no-break space becomes a space and invisible characters go, or the code would not run. */
    static final int CODE = 8;

    /** U+2010 to U+201F, without their last four bits. */
    private static final int DASHES_AND_QUOTES = 0x9080E2;

    private static final int REPLACEMENT = 0xFFFD;

    /** The most that one step writes: eight ordinary bytes, or a reference of two code points. */
    private static final int STEP = 8;

    private final Utf8Buffer out;
    private final References references = new References();

    public Characters(Utf8Buffer out) {
        this.out = out;
    }

    /** Appends plain text, which has no references and keeps its white space. */
    public void appendPlain(byte[] page, int from, int to) {
        append(page, from, to, VERBATIM, 0);
    }

    /** A short text, such as an attribute's value, without white space at its ends. The buffer stays as it was. */
    String string(byte[] page, int from, int to, int mode) {
        int start = out.size;
        append(page, from, to, mode, start);
        String text = out.string(start, out.size);
        out.size = start;
        return text.strip();
    }

    /** Appends text to a block that began at {@code floor} in the buffer. */
    void append(byte[] page, int from, int to, int mode, int floor) {
        int at = from;
        while (at < to) {
            out.reserve(to - at + STEP);
            at = copyOrdinary(page, at, to, floor);
            if (at < to) {
                at = step(page, at, to, mode, floor);
            }
        }
    }

    /** The hot loop: printable ASCII and single spaces, eight bytes at a time, and letters of two or three bytes. */
    private int copyOrdinary(byte[] page, int from, int to, int floor) {
        byte[] bytes = out.bytes;
        int shift = out.size - from;
        int last = Math.min(to, page.length - Long.BYTES + 1);
        long afterNoSpace = out.size == floor || bytes[out.size - 1] == ' ' ? 0 : 0x80;
        int at = from;
        while (at < last) {
            long eight = Scan.word(page, at);
            Scan.put(bytes, at + shift, eight);
            // Each test sets high bits. A byte beyond ASCII spoils only those after it.
            long fromSpace = eight ^ Names.repeated(' ');
            long noSpace = fromSpace + Names.repeated(0x7F);
            long noAmpersand = (fromSpace ^ Names.repeated('&' ^ ' ')) + Names.repeated(0x7F);
            long printable = (eight + Names.repeated(0x80 - ' ')) & ~eight;
            long unusual = Scan.HIGH & ~(printable & noAmpersand & (noSpace | noSpace << Byte.SIZE | afterNoSpace));
            if (unusual == 0) {
                at += Long.BYTES;
                afterNoSpace = noSpace >>> (Long.SIZE - Byte.SIZE);
                continue;
            }
            int ordinary = Scan.before(unusual);
            int letter = letterLength(eight >>> (Byte.SIZE * ordinary));
            at += ordinary;
            if (letter == 0 || at + letter > to) {
                break;
            }
            at += letter;
            afterNoSpace = 0x80;
        }
        at = Math.min(at, to);
        out.size = at + shift;
        return at;
    }

    /** The length of a sequence whose first byte shows it to be valid and no kind of space, or else 0. */
    private static int letterLength(long bytes) {
        int lead = (int) bytes & 0xFF;
        if (lead > 0xC2 && lead < 0xE0) {
            return (bytes & 0xC000) == 0x8000 ? 2 : 0;
        }
        if ((bytes & 0xF0FFFF) == DASHES_AND_QUOTES) {
            return 3;
        }
        return lead > 0xE2 && lead < 0xED && (bytes & 0xC0C000) == 0x808000 ? 3 : 0;
    }

    private int step(byte[] page, int at, int to, int mode, int floor) {
        int c = page[at];
        if (c < 0) {
            return multibyte(page, at, to, mode, floor);
        }
        if (c == '&' && (mode & REFERENCES) != 0) {
            int end = references.read(page, at, to, (mode & ATTRIBUTE) != 0);
            put(references.first, mode, floor);
            put(references.second, mode, floor);
            return end;
        }
        if ((mode & VERBATIM) == 0 && Scan.isSpace(c)) {
            put(' ', 0, floor);
            return Scan.skipBlanks(page, at, to);
        }
        if (c != '\r' || at + 1 == to || page[at + 1] != '\n') {
            put(c, mode, floor);
        }
        return at + 1;
    }

    /** Takes the longest start of a valid sequence, as the Encoding Standard does. */
    private int multibyte(byte[] page, int from, int to, int mode, int floor) {
        int lead = page[from] & 0xFF;
        int more = lead < 0xC2 || lead > 0xF4 ? 0 : lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
        int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        int point = lead & (0x3F >> more);
        int at = from + 1;
        while (at <= from + more && at < to && (page[at] & 0xFF) >= least && (page[at] & 0xFF) <= most) {
            point = point << 6 | (page[at++] & 0x3F);
            least = 0x80;
            most = 0xBF;
        }
        put(more > 0 && at == from + more + 1 ? point : REPLACEMENT, mode, floor);
        return at;
    }

    private void put(int point, int mode, int floor) {
        if (point == 0) {
            return;
        }
        if ((mode & CODE) != 0 && (point == 0xA0 || point == 0x200B)) {
            out.repeat(' ', point == 0xA0 ? 1 : 0);
        } else if ((mode & VERBATIM) != 0) {
            encode(point == '\r' ? '\n' : point);
        } else if (point <= ' ' || point == 0xA0) {
            if (out.size > floor && out.last() != ' ') {
                encode(' ');
            }
        } else if (point != 0xAD && point != 0xFEFF && point != 0x200B) {
            // Soft hyphens, stray byte-order marks and zero-width spaces are invisible, and would split words.
            encode(point);
        }
    }

    private void encode(int point) {
        byte[] bytes = out.bytes;
        if (point < 0x80) {
            bytes[out.size++] = (byte) point;
            return;
        }
        int more = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
        bytes[out.size++] = (byte) (0xFF80 >> more | point >> (6 * more));
        for (int shift = 6 * (more - 1); shift >= 0; shift -= 6) {
            bytes[out.size++] = (byte) (0x80 | (point >> shift & 0x3F));
        }
    }
}
