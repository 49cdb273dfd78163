package io.warcflow.pages.content;

import io.warcflow.pages.html.Genres;
import io.warcflow.pages.html.Outline;
import io.warcflow.pages.html.Place;
import io.warcflow.pages.html.Scan;
import java.util.Arrays;

/** Where a block stands: in the page, in its ancestors, and among the blocks that the same template made. */
final class LayoutFeatures {
    static final int ANCESTORS = 4;

    /** Blocks that are reached by the same names and classes from their grandparents down. */
    final Kinds templates = new Kinds();

    private int[] depth = {};
    private int[] level = {};
    private int[] scratch = {};

    /** For the root and each node with several blocks, its six features as an ancestor, a byte each. */
    private long[] described = {};

    private int[] linkedInKind = {};

    void write(Outline outline, Extents extents, Words words, int headline, Columns columns) {
        if (depth.length < outline.nodes) {
            described = new long[2 * outline.nodes];
            depth = new int[2 * outline.nodes];
            level = new int[2 * outline.nodes];
        }
        if (scratch.length < outline.blocks) {
            scratch = new int[2 * outline.blocks];
            linkedInKind = new int[2 * outline.blocks];
        }
        writeOwn(outline, columns);
        writeElement(outline, columns);
        writePosition(outline, extents, headline, columns);
        describeAncestors(outline, extents, headline);
        System.arraycopy(extents.group, 0, scratch, 0, outline.blocks);
        for (int i = 0; i < ANCESTORS; i++) {
            writeAncestor(outline, extents, columns);
        }
        writeTemplate(outline, words.signature, columns);
    }

    private static void writeOwn(Outline outline, Columns columns) {
        int blocks = outline.blocks;
        byte[] length = columns.next();
        byte[] linked = columns.next();
        byte[] bold = columns.next();
        byte[] italic = columns.next();
        byte[] gap = columns.next();
        byte[] elements = columns.next();
        byte[] images = columns.next();
        for (int block = 0; block < blocks; block++) {
            int bytes = outline.length(block);
            length[block] = (byte) Scale.log(bytes);
            linked[block] = (byte) Scale.share(outline.linked[block], bytes);
            bold[block] = (byte) Scale.share(outline.bold[block], bytes);
            italic[block] = (byte) Scale.share(outline.italic[block], bytes);
            gap[block] = (byte) outline.gap[block];
            elements[block] = (byte) Scale.log(outline.elementsBefore[block]);
            images[block] = (byte) Scale.log(outline.imagesBefore[block]);
        }
        for (byte[] feature : new byte[][] {length, linked, elements}) {
            shift(feature, 1, blocks, columns.next());
        }
        shift(length, -1, blocks, columns.next());
        shift(linked, -1, blocks, columns.next());
    }

    /** Gives each block the value of the one that is {@code by} further on, or 0. */
    static void shift(byte[] feature, int by, int blocks, byte[] shifted) {
        Arrays.fill(shifted, 0, blocks, (byte) 0);
        if (blocks > Math.abs(by)) {
            System.arraycopy(feature, Math.max(by, 0), shifted, Math.max(-by, 0), blocks - Math.abs(by));
        }
    }

    private void writeElement(Outline outline, Columns columns) {
        for (int node = 1; node < outline.nodes; node++) {
            int parent = outline.parent[node];
            depth[node] = depth[parent] + 1;
            int own = outline.tag[node].headingLevel();
            level[node] = own | (level[parent] & (own - 1) >> 31);
        }
        byte[] nesting = columns.next();
        byte[] rank = columns.next();
        for (int block = 0; block < outline.blocks; block++) {
            int node = outline.node[block];
            nesting[block] = (byte) Scale.clamp(depth[node]);
            rank[block] = (byte) ((7 - level[node]) & -level[node] >> 31);
        }
        writePlaces(outline, columns);
    }

    /** A column for each bit. Eight bits are first written as one column, which is then taken apart eight blocks at a time. */
    private static void writePlaces(Outline outline, Columns columns) {
        for (int lowest = 0; lowest < Place.COUNT; lowest += Byte.SIZE) {
            byte[] eightBits = columns.next();
            for (int block = 0; block < outline.blocks; block++) {
                eightBits[block] = (byte) (outline.place[outline.node[block]] >>> lowest);
            }
            for (int bit = 1; bit < Math.min(Byte.SIZE, Place.COUNT - lowest); bit++) {
                copyBit(eightBits, bit, outline.blocks, columns.next());
            }
            copyBit(eightBits, 0, outline.blocks, eightBits);
        }
    }

    private static void copyBit(byte[] bits, int bit, int blocks, byte[] column) {
        for (int block = 0; block < blocks; block += Long.BYTES) {
            Scan.put(column, block, Scan.eight(bits, block) >>> bit & 0x0101010101010101L);
        }
    }

    private static void writePosition(Outline outline, Extents extents, int headline, Columns columns) {
        int blocks = outline.blocks;
        byte[] textBefore = columns.next();
        byte[] proseBefore = columns.next();
        byte[] blocksAfter = columns.next();
        byte[] blocksFromHeadline = columns.next();
        byte[] proseFromHeadline = columns.next();
        byte[] linksFromHeadline = columns.next();
        for (int block = 0; block < blocks; block++) {
            textBefore[block] = (byte) Scale.share(outline.start[block], outline.start[blocks]);
            proseBefore[block] = (byte) Scale.share(extents.prose[block], extents.prose[blocks]);
            blocksAfter[block] = (byte) Scale.log(blocks - 1 - block);
            blocksFromHeadline[block] = (byte) Scale.signedLog(block - headline);
            proseFromHeadline[block] = (byte) Scale.signedLog(extents.prose[block] - extents.prose[headline]);
            linksFromHeadline[block] = (byte) Scale.signedLog(extents.linked[block] - extents.linked[headline]);
        }
        for (int bit = 0; bit < Genres.COUNT; bit++) {
            Arrays.fill(columns.next(), 0, blocks, (byte) (outline.genres >>> bit & 1));
        }
        Arrays.fill(columns.next(), 0, blocks, (byte) (Scale.log(extents.prose[blocks] / 16f) & ~1));
        Arrays.fill(columns.next(), 0, blocks, (byte) (Scale.share(extents.prose[blocks], outline.start[blocks]) & ~3));
    }

    private void describeAncestors(Outline outline, Extents extents, int headline) {
        for (int i = 0; i < extents.groupCount; i++) {
            int node = extents.groups[i];
            int blocks = extents.blocks(node);
            float bytes = extents.sum(outline.start, node);
            described[node] = Scale.log(blocks)
                    | Scale.log(bytes / blocks) << 8
                    | Scale.share(extents.sum(extents.linked, node), bytes) << 16
                    | Scale.share(extents.sum(extents.prose, node), extents.prose[outline.blocks]) << 24
                    | (long) Scale.share(extents.sum(extents.images, node), blocks) << 32
                    | (long) (((extents.first[node] - headline - 1) & (headline - extents.end[node])) >>> 31) << 40;
        }
    }

    /** Describes the nodes in {@link #scratch}, and moves them one level outwards. */
    private void writeAncestor(Outline outline, Extents extents, Columns columns) {
        byte[] count = columns.next();
        byte[] average = columns.next();
        byte[] linked = columns.next();
        byte[] ofProse = columns.next();
        byte[] images = columns.next();
        byte[] hasHeadline = columns.next();
        for (int block = 0; block < outline.blocks; block++) {
            long features = described[scratch[block]];
            scratch[block] = extents.wider[scratch[block]];
            count[block] = (byte) features;
            average[block] = (byte) (features >>> 8);
            linked[block] = (byte) (features >>> 16);
            ofProse[block] = (byte) (features >>> 24);
            images[block] = (byte) (features >>> 32);
            hasHeadline[block] = (byte) (features >>> 40);
        }
    }

    private void writeTemplate(Outline outline, int[] signature, Columns columns) {
        int blocks = outline.blocks;
        for (int block = 0; block < blocks; block++) {
            int node = outline.node[block];
            int parent = Math.max(outline.parent[node], 0);
            scratch[block] =
                    ((signature[node] * 31 + signature[parent]) * 31 + signature[Math.max(outline.parent[parent], 0)])
                                    * 31
                            + depth[node];
        }
        templates.sort(scratch, blocks);
        Arrays.fill(scratch, 0, blocks, 0);
        Arrays.fill(linkedInKind, 0, blocks, 0);
        for (int block = 0; block < blocks; block++) {
            scratch[templates.first[block]] += outline.length(block);
            linkedInKind[templates.first[block]] += outline.linked[block];
        }
        byte[] count = columns.next();
        byte[] average = columns.next();
        byte[] linked = columns.next();
        byte[] ofText = columns.next();
        for (int block = 0; block < blocks; block++) {
            int kind = templates.first[block];
            count[block] = (byte) Scale.log(templates.members[kind]);
            average[block] = (byte) Scale.log((float) scratch[kind] / templates.members[kind]);
            linked[block] = (byte) Scale.share(linkedInKind[kind], scratch[kind]);
            ofText[block] = (byte) Scale.share(scratch[kind], outline.start[blocks]);
        }
    }
}
