package io.warcflow.pages.html;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches in bytes. Most of a page is scripts, styles and attribute values, which are only searched for their ends. */
final class Scan {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH = 0x8080808080808080L;
    private static final long SPACES = 1L << ' ' | 1L << '\t' | 1L << '\n' | 1L << '\f' | 1L << '\r';

    private Scan() {}

    /** The first place of an ASCII character, or {@code to}. Looks at eight bytes at a time. */
    static int find(byte[] bytes, int from, int to, int wanted) {
        long pattern = ONES * wanted;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long difference = (long) LONGS.get(bytes, at) ^ pattern;
            long zeros = (difference - ONES) & ~difference & HIGH;
            if (zeros != 0) {
                return at + (Long.numberOfTrailingZeros(zeros) >>> 3);
            }
        }
        while (at < to && bytes[at] != wanted) {
            at++;
        }
        return at;
    }

    /** The first place of lower-case ASCII text that does not begin with a letter, or {@code to}. */
    static int find(byte[] bytes, int from, int to, String wanted) {
        int at = find(bytes, from, to, wanted.charAt(0));
        while (at < to && !startsWith(bytes, at, to, wanted)) {
            at = find(bytes, at + 1, to, wanted.charAt(0));
        }
        return at;
    }

    /** Compares with lower-case ASCII text, whatever the case of the bytes. */
    static boolean startsWith(byte[] bytes, int at, int to, String wanted) {
        if (to - at < wanted.length()) {
            return false;
        }
        for (int i = 0; i < wanted.length(); i++) {
            if (lower(bytes[at + i]) != wanted.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    static int skipSpace(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && isSpace(bytes[at])) {
            at++;
        }
        return at;
    }

    static boolean isSpace(int c) {
        return (c & ~63) == 0 && (SPACES >>> c & 1) != 0;
    }

    static boolean isLetter(int c) {
        return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    }

    static int lower(int c) {
        return c >= 'A' && c <= 'Z' ? c | 0x20 : c;
    }
}
