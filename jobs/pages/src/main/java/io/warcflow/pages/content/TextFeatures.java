package io.warcflow.pages.content;

import io.warcflow.pages.html.Outline;
import io.warcflow.pages.html.Place;
import io.warcflow.pages.html.Scan;
import io.warcflow.pages.html.Tag;
import java.util.Arrays;

/** What a block's own characters say: whether it reads as sentences, repeats the title, or occurs again. */
final class TextFeatures {
    /** A longer block is judged by its start. */
    private static final int SAMPLE = 128;

    // Counts of characters share one long, a byte each; the sample keeps each below 256.
    private static final int SPACES = 0;
    private static final int CAPITALS = 8;
    private static final int DIGITS = 16;
    private static final int STOPS = 24;
    private static final int COMMAS = 32;
    private static final int SIGNS = 40;
    private static final int WIDE = 48;
    private static final int CURRENCIES = 56;
    private static final long[] COUNTS = new long[256];
    // The kind of a block's first and last byte. As tables, since each test of them was a mispredicted branch.
    private static final byte[] OPENINGS = new byte[256];
    private static final byte[] CLOSINGS = new byte[256];

    static {
        for (int c = '!'; c < 0x7F; c++) {
            COUNTS[c] = Character.isLowerCase(c)
                    ? 0
                    : 1L << (Character.isUpperCase(c) ? CAPITALS : Character.isDigit(c) ? DIGITS : SIGNS);
        }
        COUNTS[' '] = 1L << SPACES;
        ".!?".chars().forEach(c -> COUNTS[c] = 1L << STOPS);
        ",;".chars().forEach(c -> COUNTS[c] = 1L << COMMAS);
        Arrays.fill(COUNTS, 0xC0, 0x100, 1L << WIDE);
        // The last bytes of $, £, ¥, € and ₹, which other characters have too.
        for (int last : new int[] {'$', 0xA3, 0xA5, 0xAC, 0xB9}) {
            COUNTS[last] += 1L << CURRENCIES;
        }
        for (int c = 0; c < OPENINGS.length; c++) {
            OPENINGS[c] = (byte)
                    (c > 0x7F ? 4 : Character.isUpperCase(c) ? 3 : Scan.isLetter(c) ? 2 : Scan.isDigit(c) ? 1 : 0);
            int mark = "!?:\".".indexOf(c);
            CLOSINGS[c] = (byte) (c == ']' ? 0 : mark >= 0 ? 6 + mark : 1 + OPENINGS[c]);
        }
    }

    /** Blocks with the same text. */
    final Kinds copies = new Kinds();

    /** The block that best stands for the page's title, or 0. */
    int headline;

    /** Whether each block is short, and has a number and the sign of a currency. */
    boolean[] hasPrice = {};

    private final long[] titleWords = new long[16];
    private int[] hashes = {};

    /** The running sum of the blocks' words that the title has too. */
    private int[] sharedBefore = {};

    void write(Outline outline, Words words, Columns columns) {
        if (hashes.length < outline.blocks) {
            hashes = new int[2 * outline.blocks];
            hasPrice = new boolean[2 * outline.blocks];
        }
        writeCharacters(outline, columns);
        writeLikenessToTitle(outline, words, columns.next());
        copies.sort(hashes, outline.blocks);
        byte[] occurrences = columns.next();
        byte[] sinceFirst = columns.next();
        for (int block = 0; block < outline.blocks; block++) {
            occurrences[block] = (byte) Scale.log(copies.members[copies.first[block]]);
            sinceFirst[block] = (byte) Scale.log(block - copies.first[block]);
        }
    }

    private void writeCharacters(Outline outline, Columns columns) {
        byte[] text = outline.text.bytes;
        byte[] spaces = columns.next();
        byte[] capitals = columns.next();
        byte[] digits = columns.next();
        byte[] stops = columns.next();
        byte[] commas = columns.next();
        byte[] signs = columns.next();
        byte[] wide = columns.next();
        byte[] opening = columns.next();
        byte[] closing = columns.next();
        for (int block = 0; block < outline.blocks; block++) {
            int from = outline.start[block];
            int sample = Math.min(outline.length(block), SAMPLE);
            long counts = 0;
            long hash = 0;
            for (int at = from, step; at < from + sample; at += step) {
                step = Math.min(from + sample - at, Long.BYTES);
                long eight = Scan.word(text, at) << (-Byte.SIZE * step);
                hash = (Long.rotateLeft(hash, 27) + eight) * 0x9E3779B97F4A7C15L;
                counts += countsOf((int) eight) + countsOf((int) (eight >>> Integer.SIZE));
            }
            hashes[block] = (int) (hash >>> Integer.SIZE) + outline.length(block);
            hasPrice[block] = (-count(counts, CURRENCIES) & -count(counts, DIGITS) & (sample - SAMPLE / 2)) < 0
                    && hasCurrency(text, from, from + sample);
            int words = count(counts, SPACES) + 1;
            spaces[block] = (byte) Scale.clamp(words);
            capitals[block] = (byte) Scale.share(count(counts, CAPITALS), 2f * words);
            digits[block] = (byte) Scale.share(count(counts, DIGITS), sample / 2f);
            stops[block] = (byte) Scale.clamp(count(counts, STOPS));
            commas[block] = (byte) Scale.clamp(count(counts, COMMAS));
            signs[block] = (byte) Scale.share(count(counts, SIGNS), sample / 3f);
            wide[block] = (byte) Scale.share(count(counts, WIDE), sample / 3f);
            opening[block] = OPENINGS[text[from] & 0xFF];
            closing[block] = closing(text, from, outline.start[block + 1]);
        }
    }

    private static long countsOf(int four) {
        return (COUNTS[four & 0xFF] + COUNTS[four >>> 8 & 0xFF]) + (COUNTS[four >>> 16 & 0xFF] + COUNTS[four >>> 24]);
    }

    private static boolean hasCurrency(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            int two = at > from ? (text[at - 1] & 0xFF) << 8 | (text[at] & 0xFF) : 0;
            if (text[at] == '$' || two == 0xC2A3 || two == 0xC2A5 || two == 0x82AC || two == 0x82B9) {
                return true;
            }
        }
        return false;
    }

    private static int count(long counts, int which) {
        return (int) (counts >>> which) & 0xFF;
    }

    /** From an ellipsis, as teasers have, over letters to a full stop. */
    private static byte closing(byte[] text, int from, int to) {
        int c = text[to - 1] & 0xFF;
        int three = to - from < 3 ? 0 : (text[to - 3] & 0xFF) << 16 | (text[to - 2] & 0xFF) << 8 | c;
        if (three == 0x2E2E2E || three == 0xE280A6) {
            return CLOSINGS[']'];
        }
        return CLOSINGS[three == 0xE38082 ? '.' : three == 0xE2809D || three == 0xE2809C ? '"' : c];
    }

    private void countShared(int[] words, int from, int to) {
        if (sharedBefore.length <= to - from) {
            sharedBefore = new int[2 * (to - from) + 1];
        }
        int shared = 0;
        for (int at = from; at < to; at++) {
            shared += (int) (titleWords[words[at] >>> 6 & (titleWords.length - 1)] >>> words[at]) & 1;
            sharedBefore[at - from + 1] = shared;
        }
    }

    private void writeLikenessToTitle(Outline outline, Words words, byte[] likeness) {
        Arrays.fill(titleWords, 0);
        int inTitle = words.ofTitle(outline, hash -> titleWords[hash >>> 6 & 15] |= 1L << hash);
        int first = words.start[outline.nodes];
        countShared(words.hashes, first, words.start[outline.nodes + outline.blocks]);
        int best = 0;
        headline = 0;
        for (int block = 0; block < outline.blocks; block++) {
            int from = words.start[outline.nodes + block] + 1;
            int to = words.start[outline.nodes + block + 1] - 1;
            int shared = sharedBefore[Math.max(from, to) - first] - sharedBefore[from - first];
            likeness[block] = (byte) Scale.share(2f * shared, inTitle + Math.max(to - from, 1));
            int node = outline.node[block];
            int rank = likeness[block]
                    - (8 & -outline.linked[block] >> 31)
                    + ((outline.place[node] & Place.HEADING) == 0 ? 0 : outline.tag[node] == Tag.H1 ? 30 : 12);
            if (rank > best) {
                best = rank;
                headline = block;
            }
        }
    }
}
