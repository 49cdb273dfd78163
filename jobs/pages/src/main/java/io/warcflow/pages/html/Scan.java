package io.warcflow.pages.html;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Searches in bytes. Most of a page is scripts, styles and attribute values, which are only searched for their ends. */
public final class Scan {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    public static final long HIGH = 0x8080808080808080L;
    private static final long LOW = ~HIGH;
    private static final long SPACES = 1L << ' ' | 1L << '\t' | 1L << '\n' | 1L << '\f' | 1L << '\r';

    private Scan() {}

    /** The first place of an ASCII character, or {@code to}. Looks at eight bytes at a time. */
    static int find(byte[] bytes, int from, int to, int wanted) {
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long zeros = equal((long) LONGS.get(bytes, at), wanted);
            if (zeros != 0) {
                return at + (Long.numberOfTrailingZeros(zeros) >>> 3);
            }
        }
        return findInTail(bytes, at, to, wanted);
    }

    /** The same where the character is seldom near. It looks at 32 bytes at a time, and so mispredicts fewer branches. */
    static int findRare(byte[] bytes, int from, int to, int wanted) {
        int at = from;
        for (; at <= to - 4 * Long.BYTES; at += 4 * Long.BYTES) {
            long first = firstEqual(word(bytes, at), wanted);
            long second = firstEqual(word(bytes, at + 8), wanted);
            long third = firstEqual(word(bytes, at + 16), wanted);
            long fourth = firstEqual(word(bytes, at + 24), wanted);
            if (((first | second) | (third | fourth)) != 0) {
                return at + before(first, second, third, fourth);
            }
        }
        return findInTail(bytes, at, to, wanted);
    }

    /** One byte at a time. It is small enough to be inlined; a call would cost the callers' loops their registers. */
    private static int findInTail(byte[] bytes, int from, int to, int wanted) {
        int at = from;
        while (at < to && bytes[at] != wanted) {
            at++;
        }
        return at;
    }

    /** The first {@code <} in a script or a style, where it may be many kilobytes away. */
    static int findFarTag(byte[] bytes, int from, int to) {
        int at = from;
        for (; at <= to - 8 * Long.BYTES; at += 8 * Long.BYTES) {
            if ((~(plainAscii(bytes, at) & plainAscii(bytes, at + 4 * Long.BYTES)) & HIGH) != 0) {
                int found = findRare(bytes, at, at + 8 * Long.BYTES, '<');
                if (found < at + 8 * Long.BYTES) {
                    return found;
                }
            }
        }
        return findRare(bytes, at, to, '<');
    }

    /** Leaves all high bits set if 32 bytes are ASCII and no {@code <}. That takes a step less than looking for it alone. */
    private static long plainAscii(byte[] bytes, int at) {
        long flip = ~(ONES * '<');
        return (((word(bytes, at) ^ flip) + ONES) & ((word(bytes, at + 8) ^ flip) + ONES))
                & (((word(bytes, at + 16) ^ flip) + ONES) & ((word(bytes, at + 24) ^ flip) + ONES));
    }

    /** The first place of a byte that is neither white space nor a control character that counts as a space; or {@code to}. */
    static int skipBlanks(byte[] bytes, int from, int to) {
        int at = from;
        for (int last = Math.min(to - 1, bytes.length - 2 * Long.BYTES); at <= last; at += 2 * Long.BYTES) {
            long first = firstVisible(word(bytes, at));
            long second = firstVisible(word(bytes, at + 8));
            if ((first | second) != 0) {
                return Math.min(at + before(first, second), to);
            }
        }
        while (at < to && bytes[at] >= '\b' && bytes[at] <= ' ') {
            at++;
        }
        return Math.min(at, to);
    }

    private static long firstVisible(long eight) {
        return (eight | (eight + ONES * (127 - ' ')) | ~(eight + ONES * (128 - '\b'))) & HIGH;
    }

    /** The first place of a byte that is not ASCII, or {@code to}. */
    public static int skipAscii(byte[] bytes, int from, int to) {
        int at = from;
        while (at <= to - 8 * Long.BYTES) {
            long any = ((long) LONGS.get(bytes, at)
                            | (long) LONGS.get(bytes, at + 8)
                            | (long) LONGS.get(bytes, at + 16)
                            | (long) LONGS.get(bytes, at + 24))
                    | ((long) LONGS.get(bytes, at + 32)
                            | (long) LONGS.get(bytes, at + 40)
                            | (long) LONGS.get(bytes, at + 48)
                            | (long) LONGS.get(bytes, at + 56));
            if ((any & HIGH) != 0) {
                break;
            }
            at += 8 * Long.BYTES;
        }
        for (; at < to; at += Long.BYTES) {
            long high = eight(bytes, at) & HIGH;
            if (high != 0) {
                return Math.min(at + before(high), to);
            }
        }
        return to;
    }

    /** Sets the high bit of the first byte that is this ASCII character, and of none before it. */
    private static long firstEqual(long eight, int wanted) {
        long flipped = eight ^ ~(ONES * wanted);
        return flipped & ~(flipped + ONES) & HIGH;
    }

    /** The first place of lower-case ASCII text that does not begin with a letter, or {@code to}. */
    static int find(byte[] bytes, int from, int to, String wanted) {
        int at = findRare(bytes, from, to, wanted.charAt(0));
        while (at < to && !startsWith(bytes, at, to, wanted)) {
            at = findRare(bytes, at + 1, to, wanted.charAt(0));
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

    /** Whether lower-case ASCII text stands anywhere, whatever the case of the bytes. For short stretches. */
    static boolean contains(byte[] bytes, int from, int to, String wanted) {
        for (int at = from; at <= to - wanted.length(); at++) {
            if (lower(bytes[at]) == wanted.charAt(0) && startsWith(bytes, at, to, wanted)) {
                return true;
            }
        }
        return false;
    }

    static boolean containsAny(byte[] bytes, int from, int to, String[] wanted) {
        for (String text : wanted) {
            if (contains(bytes, from, to, text)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a list with white space between begins with one of these lower-case words, in any case. */
    static boolean firstWordIsAny(byte[] bytes, int from, int to, String[] words) {
        for (String word : words) {
            int end = from + word.length();
            if (end <= to && (end == to || isSpace(bytes[end])) && startsWith(bytes, from, to, word)) {
                return true;
            }
        }
        return false;
    }

    /** The same for any word of the list. */
    static boolean hasAnyWord(byte[] bytes, int from, int to, String[] words) {
        for (int at = from; at < to; at++) {
            if ((at == from || isSpace(bytes[at - 1])) && firstWordIsAny(bytes, at, to, words)) {
                return true;
            }
        }
        return false;
    }

    public static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    /** The eight bytes from a place on, the first in the lowest bits. The array must have them all. */
    public static long word(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** The eight bytes from a place on, the first in the lowest bits; 0 for those beyond the array. */
    public static long eight(byte[] bytes, int at) {
        int last = bytes.length - Long.BYTES;
        if (at <= last) {
            return (long) LONGS.get(bytes, at);
        }
        // Every page ends so, and a call here would cost all callers' loops their registers.
        return last < 0
                ? ofShortArray(bytes, at)
                : (long) LONGS.get(bytes, last) >>> Byte.SIZE >>> (Byte.SIZE * (at - last - 1));
    }

    private static long ofShortArray(byte[] bytes, int at) {
        return (long) LONGS.get(Arrays.copyOfRange(bytes, at, at + Long.BYTES), 0);
    }

    /** A copy that is long enough to keep {@link #eight} off its slow path. */
    public static byte[] padded(byte[] bytes) {
        return Arrays.copyOf(bytes, bytes.length + Long.BYTES);
    }

    /** Sets the high bit of every byte that is below an ASCII character. */
    static long below(long eight, int bound) {
        return HIGH & ~(((eight & LOW) + ONES * (128 - bound)) | eight);
    }

    /**
     * Sets the high bit of every byte that is this ASCII character. The usual form subtracts, for which Arm's compiler
     * builds two more constants in every turn of a loop.
     */
    public static long equal(long eight, int wanted) {
        return HIGH & ~((((eight & LOW) ^ ONES * wanted) + LOW) | eight);
    }

    /** Sets the high bit of every byte that is from {@code least} to {@code most}, both ASCII. */
    public static long within(long eight, int least, int most) {
        long low = eight & ~HIGH;
        return (low + ONES * (128 - least)) & ~(low + ONES * (127 - most)) & ~eight & HIGH;
    }

    /** The eight high bits, which are all that is set, as the lowest eight bits. */
    public static long bits(long marks) {
        return (marks * 0x0002040810204081L) >>> 56;
    }

    /** How many bytes come before the first that has its high bit set: 0 to 8. */
    public static int before(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** The same for sixteen bytes: 0 to 16. */
    static int before(long marks, long furtherMarks) {
        return before(marks) + (before(furtherMarks) & -(before(marks) >>> 3));
    }

    private static int before(long first, long second, long third, long fourth) {
        // Each word's count adds only if those before it came to eight.
        int inFirstTwo = before(first, second);
        return inFirstTwo + (before(third, fourth) & -(inFirstTwo >>> 4));
    }

    public static void put(byte[] bytes, int at, long eight) {
        LONGS.set(bytes, at, eight);
    }

    static int skipSpace(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && isSpace(bytes[at])) {
            // Indentation is long runs of one character.
            long others = eight(bytes, at + 1) ^ ONES * (at + 1 < to && bytes[at + 1] == '\t' ? '\t' : ' ');
            at = Math.min(at + 1 + (Long.numberOfTrailingZeros(others) >>> 3), to);
        }
        return at;
    }

    static boolean isSpace(int c) {
        return (c & ~63) == 0 && (SPACES >>> c & 1) != 0;
    }

    public static boolean isLetter(int c) {
        return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    }

    static int lower(int c) {
        return c >= 'A' && c <= 'Z' ? c | 0x20 : c;
    }
}
