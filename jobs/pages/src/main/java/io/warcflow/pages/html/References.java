package io.warcflow.pages.html;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.charset.Charset;
import org.jsoup.nodes.Entities;

/** Reads character references as the HTML standard says. The table of names is jsoup's. */
public final class References {
    private static final int LONGEST_NAME = 32;

    /** Names up to this long may lack their semicolon. */
    private static final int LONGEST_LEGACY_NAME = 6;

    private static final String WINDOWS_1252 = windows1252();

    // The commonest names, which need no search. Of two with one slot, the later stays.
    private static final String COMMON = "eacute szlig auml ouml uuml raquo laquo copy hellip ndash mdash lsquo rsquo "
            + "ldquo rdquo bdquo quot lt gt nbsp amp";
    private static final int SLOT_BITS = 7;
    private static final long[] COMMON_KEYS = new long[1 << SLOT_BITS];
    private static final int[] COMMON_POINTS = new int[1 << SLOT_BITS];

    static {
        for (String name : COMMON.split(" ", -1)) {
            long key = keyOf(Scan.eight((name + ";").getBytes(ISO_8859_1), 0));
            COMMON_KEYS[slotOf(key)] = key;
            COMMON_POINTS[slotOf(key)] = Entities.getByName(name).codePointAt(0);
        }
    }

    /** The code points of the reference that was read last. The second is mostly 0. */
    int first;

    int second;

    References() {}

    /** Decodes the references in a text, as in an attribute's value. */
    public static String decode(String text) {
        // A byte for each char, so that places agree. References are ASCII.
        byte[] bytes = new byte[text.length()];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = (byte) Math.min(text.charAt(at), 0xFF);
        }
        References references = new References();
        StringBuilder decoded = new StringBuilder(text.length());
        int from = 0;
        for (int at = text.indexOf('&'); at >= 0; at = text.indexOf('&', from)) {
            decoded.append(text, from, at);
            from = references.read(bytes, at, bytes.length, true);
            decoded.appendCodePoint(references.first);
            if (references.second != 0) {
                decoded.appendCodePoint(references.second);
            }
        }
        return decoded.append(text, from, text.length()).toString();
    }

    /** Reads at an ampersand, and returns where the text goes on. If no reference is there, it stands for itself. */
    int read(byte[] page, int at, int to, boolean inAttribute) {
        first = '&';
        second = 0;
        if (at + 1 < to && page[at + 1] == '#') {
            return number(page, at, to);
        }
        long key = keyOf(Scan.eight(page, at + 1));
        int after = at + 2 + Scan.before(Scan.equal(key, ';'));
        if (after <= to && key != 0 && COMMON_KEYS[slotOf(key)] == key) {
            first = COMMON_POINTS[slotOf(key)];
            return after;
        }
        return named(page, at, to, inAttribute);
    }

    /** The bytes up to and with a semicolon. */
    private static long keyOf(long eight) {
        long semicolons = Scan.equal(eight, ';');
        return eight & (semicolons ^ (semicolons - 1));
    }

    private static int slotOf(long key) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
    }

    private int named(byte[] page, int at, int to, boolean inAttribute) {
        int end = at + 1;
        while (end < to && end <= at + LONGEST_NAME && isAlphanumeric(page[end])) {
            end++;
        }
        if (end - at < 3) {
            return at + 1;
        }
        String name = new String(page, at + 1, end - at - 1, ISO_8859_1);
        if (end < to && page[end] == ';' && take(name)) {
            return end + 1;
        }
        for (int length = Math.min(name.length(), LONGEST_LEGACY_NAME); length >= 2; length--) {
            int after = at + 1 + length;
            if (Entities.isBaseNamedEntity(name.substring(0, length))) {
                boolean goesOn = after < to && (page[after] == '=' || isAlphanumeric(page[after]));
                return !(inAttribute && goesOn) && take(name.substring(0, length)) ? after : at + 1;
            }
        }
        return at + 1;
    }

    private boolean take(String name) {
        String text = Entities.getByName(name);
        if (text.isEmpty()) {
            return false;
        }
        first = text.codePointAt(0);
        second = text.length() > Character.charCount(first) ? text.codePointBefore(text.length()) : 0;
        return true;
    }

    private int number(byte[] page, int at, int to) {
        int radix = at + 2 < to && (page[at + 2] | 0x20) == 'x' ? 16 : 10;
        int digits = at + (radix == 16 ? 3 : 2);
        int end = digits;
        int point = 0;
        for (; end < to && page[end] > 0 && Character.digit(page[end], radix) >= 0; end++) {
            point = Math.min(point * radix + Character.digit(page[end], radix), Character.MAX_CODE_POINT + 1);
        }
        if (end == digits) {
            return at + 1;
        }
        if (point == 0 || point > Character.MAX_CODE_POINT || (point >= 0xD800 && point <= 0xDFFF)) {
            first = 0xFFFD;
        } else {
            boolean legacy = point >= 0x80 && point < 0xA0 && WINDOWS_1252.charAt(point - 0x80) != '\uFFFD';
            first = legacy ? WINDOWS_1252.charAt(point - 0x80) : point;
        }
        return end < to && page[end] == ';' ? end + 1 : end;
    }

    private static boolean isAlphanumeric(int c) {
        return Scan.isLetter(c) || (c >= '0' && c <= '9');
    }

    /** What browsers take the numbers 128 to 159 for. */
    private static String windows1252() {
        byte[] controls = new byte[32];
        for (int i = 0; i < controls.length; i++) {
            controls[i] = (byte) (0x80 + i);
        }
        return new String(controls, Charset.forName("windows-1252"));
    }
}
