package io.warcflow.pages.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warcflow.pages.html.Outline;
import java.util.Arrays;

/**
 * The words of an outline, as hashes: for each node those of its name, class, id and role, and for each block those at
 * the start of its text. Each list has one of three sizes, since "sidebar" means one thing on a box and another on the whole page.
 */
public final class Words {
    public static final int SIZES = 3;

    /** Letters of a name that count, so that "comment" and "commentlist" are one word. */
    private static final int STEM = 6;

    private static final int NAME_BYTES = 64;
    private static final int TEXT_BYTES = 96;
    private static final int MOST_IN_A_LIST = 256;
    private static final int PRIME = 0x01000193;

    // Each kind of word has hashes of its own.
    private static final int NAME = 1;
    private static final int TEXT = 2;
    private static final int OPENING = 3;
    private static final int SHAPE = 4;

    public int[] hashes = new int[1 << 14];

    /** Where each list begins in the hashes: the nodes' lists, then the blocks', then the end. */
    public int[] start = {};

    public byte[] size = {};

    private int count;

    public void read(Outline outline, Extents extents) {
        int lists = outline.nodes + outline.blocks;
        if (start.length <= lists) {
            start = new int[2 * lists + 1];
            size = new byte[2 * lists];
        }
        count = 0;
        for (int node = 0; node < outline.nodes; node++) {
            beginList(node);
            if (extents.blocks(node) > 0) {
                boolean large = 2L * extents.sum(extents.prose, node) > extents.prose[outline.blocks];
                size[node] = (byte) (node == 0 || large ? 2 : extents.blocks(node) > 1 ? 1 : 0);
                readNode(outline, node);
            }
        }
        for (int block = 0; block < outline.blocks; block++) {
            beginList(outline.nodes + block);
            int length = outline.length(block);
            size[outline.nodes + block] = (byte) (length < 40 ? 0 : length < 160 ? 1 : 2);
            hashes[count++] =
                    (SHAPE * PRIME + Scale.log(length) / 2) * PRIME + Scale.share(outline.linked[block], length) / 16;
            readText(outline.text.bytes, outline.start[block], outline.start[block] + Math.min(length, TEXT_BYTES));
        }
        start[lists] = count;
    }

    /** Shows each word of the page's title to a receiver, after the page has been read, and returns how many there are. */
    int ofTitle(Outline outline, java.util.function.IntConsumer receiver) {
        int lists = outline.nodes + outline.blocks;
        beginList(lists);
        byte[] title = outline.title.getBytes(UTF_8);
        readText(title, 0, Math.min(title.length, TEXT_BYTES));
        int end = Math.max(count - 1, start[lists]);
        count = start[lists];
        Arrays.stream(hashes, count, end).forEach(receiver);
        return end - count;
    }

    /** The hash of a lower-case word in a class, an id or a role. */
    static int ofName(String word) {
        return word.chars().limit(STEM).reduce(NAME, (hash, letter) -> hash * PRIME + letter);
    }

    private void beginList(int list) {
        start[list] = count;
        if (hashes.length - count < 2 * MOST_IN_A_LIST) {
            hashes = Arrays.copyOf(hashes, 2 * hashes.length);
        }
    }

    private void readNode(Outline outline, int node) {
        hashes[count++] = outline.tag[node].word;
        for (int span = 2 * Outline.NAME_SPANS * node; span < 2 * Outline.NAME_SPANS * (node + 1); span += 2) {
            int from = outline.names[span];
            readName(outline.page, from, from + Math.min(outline.names[span + 1] - from, NAME_BYTES));
        }
    }

    /** Gives the words of {@code post-mainContent}, and each pair of neighbours within one name. */
    private void readName(byte[] page, int from, int to) {
        int before = 0;
        int at = from;
        while (at < to) {
            int c = page[at++];
            if (!isLetter(c)) {
                before = c <= ' ' ? 0 : before;
                continue;
            }
            int hash = NAME * PRIME + (c | 0x20);
            int letters = 1;
            for (; at < to && isLetter(page[at]) && (page[at] >= 'a' || page[at - 1] < 'a'); at++) {
                hash = letters++ < STEM ? hash * PRIME + (page[at] | 0x20) : hash;
            }
            if (letters > 1) {
                hashes[count++] = hash;
                if (before != 0) {
                    hashes[count++] = before * 0x9E3779B1 + hash;
                }
                before = hash;
            }
        }
    }

    /** A word is a run of letters, any number, or one sign. */
    private void readText(byte[] text, int from, int to) {
        int opening = count;
        int at = from;
        while (at < to) {
            int c = text[at++];
            if (c == ' ') {
                continue;
            }
            int hash = TEXT * PRIME + (c >= '0' && c <= '9' ? '0' : isLetter(c) ? c | 0x20 : c);
            if (c >= '0' && c <= '9') {
                while (at < to && text[at] >= '0' && text[at] <= '9') {
                    at++;
                }
            } else if (beginsSign(c)) {
                for (; at < to && (text[at] & 0xC0) == 0x80; at++) {
                    hash = hash * PRIME + text[at];
                }
            } else if (c < 0 || isLetter(c)) {
                for (int letters = 1;
                        at < to && (isLetter(text[at]) || (text[at] < 0 && !beginsSign(text[at])));
                        at++) {
                    hash = letters++ < STEM + 1 ? hash * PRIME + (text[at] | 0x20) : hash;
                }
            }
            hashes[count++] = hash;
        }
        if (count > opening) {
            hashes[count] = hashes[opening] * PRIME + OPENING;
            count++;
        }
    }

    private static boolean isLetter(int c) {
        return (char) ((c | 0x20) - 'a') < 26;
    }

    /** The first byte of ©, », dashes, quotation marks, arrows and the like. */
    private static boolean beginsSign(int c) {
        return c == (byte) 0xC2 || c == (byte) 0xE2;
    }
}
