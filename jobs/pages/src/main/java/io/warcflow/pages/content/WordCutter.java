package io.warcflow.pages.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warcflow.pages.html.Scan;
import java.util.Arrays;

/**
 * Cuts names and texts into words, and appends their hashes. It first sorts bytes into kinds, with a bit for each byte,
 * since a branch for each letter was mispredicted at every word.
 */
final class WordCutter {
    /** Letters of a name that count, so that "comment" and "commentlist" are one word. */
    private static final int STEM = 6;

    private static final int MOST_IN_A_LIST = 256;
    private static final int PRIME = 0x01000193;
    private static final long MIX = 0x9E3779B97F4A7C15L;

    // Each kind of word has hashes of its own.
    private static final int NAME = 1;
    private static final int TEXT = 2;
    private static final int OPENING = 3;
    private static final int SHAPE = 4;

    int[] hashes = new int[1 << 14];
    int count;

    /** The hash of a lower-case word in a class, an id or a role. */
    static int ofName(String word) {
        return hash(NAME, Scan.eight(Scan.padded(word.getBytes(UTF_8)), 0), Math.min(word.length(), STEM));
    }

    void add(int word) {
        hashes[count++] = word;
    }

    /** Adds a word that stands for how long a block is, and how much of it is linked. */
    void addShape(int length, int linked) {
        add((SHAPE * PRIME + length) * PRIME + linked);
    }

    /** For one more list of words. */
    void makeRoom() {
        if (hashes.length - count < 2 * MOST_IN_A_LIST) {
            hashes = Arrays.copyOf(hashes, 2 * hashes.length);
        }
    }

    /** Gives the words of {@code post-mainContent}, and each pair of neighbours within one name. Of 1 to 64 bytes. */
    void readName(byte[] page, int from, int to) {
        long small = 0;
        long letters = 0;
        long visible = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            long eight = Scan.eight(page, at);
            int shift = at - from;
            long any = Scan.within(eight | 0x2020202020202020L, 'a', 'z');
            small |= Scan.bits(any & eight << 2) << shift;
            letters |= Scan.bits(any) << shift;
            visible |= Scan.bits(Scan.within(eight, '!', 0x7F)) << shift;
        }
        small &= -1L >>> (from - to);
        int[] found = hashes;
        int next = count;
        int before = 0;
        // The spaces since the word before, with which it makes no pair.
        long parted = 1;
        // A word has two letters at least, and only its first may be a capital.
        for (long starts = letters & ~(small & letters << 1) & small >>> 1; starts != 0; starts &= starts - 1) {
            int at = Long.numberOfTrailingZeros(starts);
            int length = 1 + Long.numberOfTrailingZeros(~(small >>> at >>> 1) | 1 << (STEM - 1));
            int hash = hash(NAME, Scan.eight(page, from + at) | 0x20, length);
            found[next] = hash;
            found[next + 1] = before * PRIME + hash;
            next += 1 + (Long.numberOfLeadingZeros(parted) >>> 6);
            before = hash;
            long later = starts & (starts - 1);
            parted = ~visible & ((later & -later) - (starts & -starts));
        }
        count = next;
    }

    /** A word is a run of letters and of characters beyond ASCII, any number, or one sign. Eight bytes must follow the text. */
    void readText(byte[] text, int from, int to) {
        int at = from;
        int first = count;
        while (at < to) {
            at = readWindow(text, at, to);
        }
        if (count > first) {
            add(hashes[first] * PRIME + OPENING);
        }
    }

    /** Reads the words that begin in the next 55 bytes, and so end within 63 unless they are long. Returns where to go on. */
    private int readWindow(byte[] text, int from, int to) {
        int bytes = Math.min(to - from, Long.SIZE - 1);
        long letters = 0;
        long digits = 0;
        long spaces = 0;
        for (int at = 0, step; at < bytes; at += step) {
            step = Math.min(bytes - at, Long.BYTES);
            long eight = Scan.word(text, from + at);
            long small = eight | 0x2020202020202020L;
            letters |= Scan.bits((Scan.within(small, 'a', 'z') | small) & Scan.HIGH) << at;
            digits |= Scan.bits(Scan.within(small, '0', '9')) << at;
            spaces |= Scan.bits(Scan.equal(eight, ' ')) << at;
        }
        letters &= ~(-1L << bytes);
        digits &= Long.MAX_VALUE;
        long ends = ~((letters & letters >>> 1) | (digits & digits >>> 1));
        // Bytes at which the run goes on for a third byte, and for a fifth.
        long threes = ~ends & ~ends << 1;
        long fives = threes & threes << 2;
        // Where a run of eight or more ends that may go on, or is a number that must be cut.
        long unusual = (fives & fives << 3) << 2 & (~spaces | digits << 1);
        int[] found = hashes;
        int next = count;
        int at = 0;
        int last = Math.min(bytes, Long.SIZE - 1 - Long.BYTES);
        while (at < last) {
            int length = Long.numberOfTrailingZeros(ends >>> at) + 1;
            boolean isNumber = (digits >>> at & 1) != 0;
            long eight = Scan.word(text, from + at) | 0x2020202020202020L;
            int hash = isNumber ? TEXT : hash(TEXT, eight, Math.min(length, STEM + 1));
            found[next++] = hash;
            at += length;
            if ((unusual >>> at & 1) != 0) {
                int end = isNumber ? from + at - length + Long.BYTES : endOfLongWord(text, from + at, to);
                at = afterSpace(text, end, to) - from;
                break;
            }
            at += (int) (spaces >>> at) & 1;
        }
        count = next;
        return from + at;
    }

    /** A long word goes on through underscores and brackets. */
    private static int endOfLongWord(byte[] text, int from, int to) {
        int at = from;
        while (at < to && (text[at] < 0 || text[at] >= 'A')) {
            at++;
        }
        return at;
    }

    private static int afterSpace(byte[] text, int at, int to) {
        return at + ((((text[Math.min(at, to - 1)] & 0xFF) ^ ' ') - 1) >>> 31);
    }

    /** Of one to seven letters. */
    private static int hash(int kind, long letters, int length) {
        int unused = Long.SIZE - Byte.SIZE * length;
        return (int) (((letters << unused >>> (unused - Byte.SIZE) | kind) * MIX) >>> Integer.SIZE);
    }
}
