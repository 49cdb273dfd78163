package io.warcflow.pages.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warcflow.pages.html.Outline;
import io.warcflow.pages.html.Scan;
import java.util.Arrays;
import java.util.function.IntConsumer;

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
    private static final int SHORTEST_MEDIUM = 40;
    private static final int SHORTEST_LARGE = 160;
    private static final int MOST_IN_A_LIST = 256;
    private static final int PRIME = 0x01000193;
    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final int RECENT_BITS = 9;

    // Each kind of word has hashes of its own.
    private static final int NAME = 1;
    private static final int TEXT = 2;
    private static final int OPENING = 3;
    private static final int SHAPE = 4;

    public int[] hashes = new int[1 << 14];

    /** Where each list begins in the hashes: the nodes' lists, then the blocks', then the end. */
    public int[] start = {};

    public byte[] size = {};

    /** For each node, a hash of its tag and the first word of its names. */
    int[] signature = {};

    private int count;

    /** For each node, an earlier one with the same tag and names, whose words it has in place of a list; else itself. */
    public int[] like = {};

    private final long[] recentNames = new long[1 << RECENT_BITS];
    private final int[] recentNodes = new int[1 << RECENT_BITS];

    public void read(Outline outline, Extents extents) {
        Arrays.fill(recentNames, 0);
        int lists = outline.nodes + outline.blocks;
        if (start.length <= lists) {
            start = new int[2 * lists + 1];
            size = new byte[2 * lists];
            like = new int[2 * lists];
            signature = new int[2 * lists];
        }
        count = 0;
        readNodes(outline, extents);
        // Texts are read eight bytes at a time, here and by the features.
        outline.text.reserve(Long.BYTES);
        for (int block = 0; block < outline.blocks; block++) {
            readBlock(outline, block);
        }
        start[lists] = count;
    }

    private void readNodes(Outline outline, Extents extents) {
        int halfOfProse = extents.prose[outline.blocks] / 2;
        for (int node = 0; node < outline.nodes; node++) {
            start[node] = count;
            int blocks = extents.end[node] - extents.first[node];
            if (blocks > 0) {
                boolean large = extents.sum(extents.prose, node) > halfOfProse;
                readNode(outline, node, node == 0 || large ? 2 : Math.min(blocks - 1, 1));
            } else {
                like[node] = node;
                signature[node] = outline.tag[node].word * 31;
            }
        }
    }

    private void readBlock(Outline outline, int block) {
        int list = outline.nodes + block;
        int from = outline.start[block];
        int length = outline.start[block + 1] - from;
        int listSize = ((SHORTEST_MEDIUM - 1 - length) >>> 31) + ((SHORTEST_LARGE - 1 - length) >>> 31);
        beginList(list, listSize);
        append((SHAPE * PRIME + Scale.log(length) / 2) * PRIME + Scale.share(outline.linked[block], length) / 16);
        // Of a large block, half as much is read.
        readText(outline.text.bytes, from, from + Math.min(length, TEXT_BYTES >> (listSize >> 1)));
    }

    /** Shows each word of the page's title to a receiver, after the page has been read, and returns how many there are. */
    int ofTitle(Outline outline, IntConsumer receiver) {
        int lists = outline.nodes + outline.blocks;
        makeRoom();
        byte[] title = outline.title.getBytes(UTF_8);
        readText(Arrays.copyOf(title, TEXT_BYTES + Long.BYTES), 0, Math.min(title.length, TEXT_BYTES));
        int end = Math.max(count - 1, start[lists]);
        count = start[lists];
        for (int at = count; at < end; at++) {
            receiver.accept(hashes[at]);
        }
        return end - count;
    }

    /** The hash of a lower-case word in a class, an id or a role. */
    static int ofName(String word) {
        return hash(NAME, Scan.eight(Scan.padded(word.getBytes(UTF_8)), 0), Math.min(word.length(), STEM));
    }

    /** Of one to seven letters. */
    private static int hash(int kind, long letters, int length) {
        int unused = Long.SIZE - Byte.SIZE * length;
        return (int) (((letters << unused >>> (unused - Byte.SIZE) | kind) * MIX) >>> Integer.SIZE);
    }

    private void beginList(int list, int listSize) {
        start[list] = count;
        size[list] = (byte) listSize;
        makeRoom();
    }

    private void append(int word) {
        hashes[count++] = word;
    }

    private void makeRoom() {
        if (hashes.length - count < 2 * MOST_IN_A_LIST) {
            hashes = Arrays.copyOf(hashes, 2 * hashes.length);
        }
    }

    /** Most nodes repeat an earlier one's names, and telling so is much faster than cutting them into words. */
    private void readNode(Outline outline, int node, int listSize) {
        int[] names = outline.names;
        int at = 2 * Outline.NAME_SPANS * node;
        long key = extend(outline.tag[node].word * 31L + listSize, outline.page, names[at], names[at + 1]);
        if ((names[at + 3] | names[at + 5]) != 0) {
            key = extendByIdAndRole(key, outline, at);
        }
        int slot = (int) ((key * MIX) >>> (Long.SIZE - RECENT_BITS));
        if (recentNames[slot] == key && key != 0) {
            like[node] = recentNodes[slot];
            signature[node] = signature[recentNodes[slot]];
        } else {
            recentNames[slot] = key;
            like[node] = recentNodes[slot] = node;
            readNames(outline, node, listSize);
        }
    }

    private static long extendByIdAndRole(long key, Outline outline, int at) {
        int[] names = outline.names;
        return extend(
                extend(key, outline.page, names[at + 2], names[at + 3]), outline.page, names[at + 4], names[at + 5]);
    }

    /** Hashes a name in. Here and below, a step that varies keeps the compiler from preparing for a long loop. */
    private static long extend(long key, byte[] page, int from, int end) {
        long extended = key;
        int to = Math.min(end, from + NAME_BYTES);
        for (int at = from, step; at < to; at += step) {
            step = Math.min(to - at, Long.BYTES);
            extended = Long.rotateLeft(extended, 27) * MIX + (Scan.eight(page, at) << (-Byte.SIZE * step));
        }
        return extended;
    }

    private void readNames(Outline outline, int node, int listSize) {
        beginList(node, listSize);
        int first = count;
        append(outline.tag[node].word);
        for (int span = 2 * Outline.NAME_SPANS * node; span < 2 * Outline.NAME_SPANS * (node + 1); span += 2) {
            int from = outline.names[span];
            if (outline.names[span + 1] > from) {
                readName(outline.page, from, Math.min(outline.names[span + 1], from + NAME_BYTES));
            }
        }
        signature[node] = hashes[first] * 31 + (count - first > 1 ? hashes[first + 1] : 0);
    }

    /** Gives the words of {@code post-mainContent}, and each pair of neighbours within one name. */
    private void readName(byte[] page, int from, int to) {
        // A bit for each byte. A branch for each letter was mispredicted at every word.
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
        // The spaces since the word before. A word begins with any letter that a small one follows.
        long parted = 1;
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

    /** A word is a run of letters and of characters beyond ASCII, any number, or one sign. */
    private void readText(byte[] text, int from, int to) {
        int at = from;
        int first = count;
        while (at < to) {
            at = readWindow(text, at, to);
        }
        if (count > first) {
            append(hashes[first] * PRIME + OPENING);
        }
    }

    /** Sorts up to 63 bytes into kinds, a bit for each, and reads words by those. Returns where to go on. */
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
}
