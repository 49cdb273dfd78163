package io.warcflow.files.lines;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The two loops that see every byte of a text. Both take eight bytes at a time where they can. */
final class Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Bytes() {}

    /** The first index of a byte in [from, to), or -1. */
    static int indexOf(byte[] bytes, int from, int to, byte wanted) {
        long pattern = LOW_BITS * (wanted & 0xff);
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, at) ^ pattern;
            // A borrow can flag bytes above a zero byte, but the lowest flag is always true.
            long zeros = (word - LOW_BITS) & ~word & HIGH_BITS;
            if (zeros != 0) {
                return at + (Long.numberOfTrailingZeros(zeros) >>> 3);
            }
        }
        for (; at < to; at++) {
            if (bytes[at] == wanted) {
                return at;
            }
        }
        return -1;
    }

    /** Whether bytes are well-formed UTF-8. The JDK tells that only by decoding them. */
    static boolean isUtf8(byte[] bytes) {
        int at = 0;
        while (at < bytes.length) {
            int lead = bytes[at] & 0xff;
            if (lead < 0x80) {
                at++;
                while (at <= bytes.length - Long.BYTES && ((long) WORDS.get(bytes, at) & HIGH_BITS) == 0) {
                    at += Long.BYTES;
                }
                continue;
            }
            int length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
            if (lead < 0xc2 || lead > 0xf4 || length > bytes.length - at) {
                return false;
            }
            // The second byte's bounds rule out overlong forms, surrogates and values past U+10FFFF.
            int second = bytes[at + 1] & 0xff;
            if (second < (lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80)
                    || second > (lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf)
                    || (length > 2 && (bytes[at + 2] & 0xc0) != 0x80)
                    || (length > 3 && (bytes[at + 3] & 0xc0) != 0x80)) {
                return false;
            }
            at += length;
        }
        return true;
    }
}
