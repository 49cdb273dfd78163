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

    private static final int NAME_BYTES = 64;
    private static final int TEXT_BYTES = 96;
    private static final int SHORTEST_MEDIUM = 40;
    private static final int SHORTEST_LARGE = 160;
    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final int RECENT_BITS = 9;

    private final WordCutter cutter = new WordCutter();

    public int[] hashes = {};

    /** Where each list begins in the hashes: the nodes' lists, then the blocks', then the end. */
    public int[] start = {};

    public byte[] size = {};

    /** For each node, a hash of its tag and the first word of its names. */
    int[] signature = {};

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
        cutter.count = 0;
        readNodes(outline, extents);
        // Texts are read eight bytes at a time, here and by the features.
        outline.text.reserve(Long.BYTES);
        for (int block = 0; block < outline.blocks; block++) {
            readBlock(outline, block);
        }
        start[lists] = cutter.count;
        hashes = cutter.hashes;
    }

    private void readNodes(Outline outline, Extents extents) {
        int halfOfProse = extents.prose[outline.blocks] / 2;
        for (int node = 0; node < outline.nodes; node++) {
            start[node] = cutter.count;
            int blocks = extents.blocks(node);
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
        cutter.addShape(Scale.log(length) / 2, Scale.share(outline.linked[block], length) / 16);
        // Of a large block, half as much is read.
        cutter.readText(outline.text.bytes, from, from + Math.min(length, TEXT_BYTES >> (listSize >> 1)));
    }

    /** Shows each word of the page's title to a receiver, after the page has been read, and returns how many there are. */
    int ofTitle(Outline outline, IntConsumer receiver) {
        int lists = outline.nodes + outline.blocks;
        cutter.makeRoom();
        byte[] title = outline.title.getBytes(UTF_8);
        cutter.readText(Arrays.copyOf(title, TEXT_BYTES + Long.BYTES), 0, Math.min(title.length, TEXT_BYTES));
        int end = Math.max(cutter.count - 1, start[lists]);
        cutter.count = start[lists];
        for (int at = cutter.count; at < end; at++) {
            receiver.accept(cutter.hashes[at]);
        }
        return end - cutter.count;
    }

    private void beginList(int list, int listSize) {
        start[list] = cutter.count;
        size[list] = (byte) listSize;
        cutter.makeRoom();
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

    /** Hashes a name in. A step that varies keeps the compiler from preparing for a long loop. */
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
        int first = cutter.count;
        cutter.add(outline.tag[node].word);
        for (int span = 2 * Outline.NAME_SPANS * node; span < 2 * Outline.NAME_SPANS * (node + 1); span += 2) {
            int from = outline.names[span];
            if (outline.names[span + 1] > from) {
                cutter.readName(outline.page, from, Math.min(outline.names[span + 1], from + NAME_BYTES));
            }
        }
        signature[node] = cutter.hashes[first] * 31 + (cutter.count - first > 1 ? cutter.hashes[first + 1] : 0);
    }
}
