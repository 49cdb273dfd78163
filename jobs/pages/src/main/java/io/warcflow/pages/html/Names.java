package io.warcflow.pages.html;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Keys by which the names of elements and attributes are compared, whatever their case. */
final class Names {
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private Names() {}

    static long repeated(int value) {
        return 0x0101010101010101L * value;
    }

    /** Of a name of one to eight bytes. Setting the case bit changes no other character of a usual name. */
    static long keyOf(long eight, int length) {
        return ((eight | repeated(0x20)) & (-1L >>> (Long.SIZE - Byte.SIZE * length))) * MIX;
    }

    static long keyOf(byte[] bytes, int from, int to) {
        long key = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            key = Long.rotateLeft(key, 29) * MIX + keyOf(Scan.eight(bytes, at), Math.min(to - at, Long.BYTES));
        }
        return key;
    }

    static long keyOf(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        return keyOf(bytes, 0, bytes.length);
    }
}
