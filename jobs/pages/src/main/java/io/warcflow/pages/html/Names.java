package io.warcflow.pages.html;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Keys by which the names of elements and attributes are compared, whatever their case. */
final class Names {
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private Names() {}

    static long repeated(int value) {
        return 0x0101010101010101L * value;
    }

    /** Sets a bit in each byte that lacks the bit of all ASCII letters, as every character that ends a name does. */
    static long signs(long eight) {
        return ~eight & repeated(0x40);
    }

    /** The same without hyphens, digits, colons and semicolons. */
    static long unusualSigns(long eight) {
        long low = eight & repeated(0x3F);
        long noHyphen = (low ^ repeated('-')) + repeated(0x3F);
        long noDigit = ~(low + repeated(0x40 - '0')) | (low + repeated(0x40 - '<'));
        return signs(eight) & noHyphen & noDigit;
    }

    /** Of a name of one to eight bytes. */
    static long keyOf(long eight, int length) {
        return lowerCase(eight, length) * MIX;
    }

    /** Of the name that these bytes begin with, or of its first eight. */
    static long keyOfTag(long eight) {
        long ends = (Scan.below(eight, '0') & ~Scan.equal(eight, '-')) | Scan.equal(eight, '>');
        return ((eight | repeated(0x20)) & ((Long.lowestOneBit(ends) >>> 7) - 1)) * MIX;
    }

    /** Setting the case bit changes no other character of a usual name. */
    private static long lowerCase(long eight, int length) {
        return (eight | repeated(0x20)) & (-1L >>> (-Byte.SIZE * length));
    }

    /** Of a name that goes on by one to eight bytes after a multiple of eight. */
    static long extend(long key, long eight, int length) {
        return (Long.rotateLeft(key, 29) + lowerCase(eight, length)) * MIX;
    }

    static long keyOf(byte[] bytes, int from, int to) {
        long key = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            key = extend(key, Scan.eight(bytes, at), Math.min(to - at, Long.BYTES));
        }
        return key;
    }

    static long keyOf(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        return keyOf(Scan.padded(bytes), 0, bytes.length);
    }
}
