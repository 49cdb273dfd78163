package io.warcflow.pages.content;

import io.warcflow.pages.html.Outline;
import java.util.Arrays;

/** The blocks that each node of an outline holds. They are consecutive, so a sum over a node is a difference of two running sums. */
public final class Extents {
    /** A block with fewer bytes outside links is not counted as prose. */
    private static final int SHORTEST_PROSE = 70;

    /** A node holds the blocks from {@code first} to before {@code end}; none if it is only a part of one. */
    public int[] first = {};

    public int[] end = {};

    /** The nearest ancestor that holds more blocks, or the root. */
    int[] wider = {};

    /** In their order, the root and the nodes with several blocks. Only those can be a {@link #group} or {@link #wider}. */
    int[] groups = {};

    int groupCount;

    /** For each block, the innermost node that holds it and another, or the root. */
    int[] group = {};

    // Running sums before each block: bytes in links and in prose, and images.
    int[] linked = {};
    int[] prose = {};
    int[] images = {};

    public void measure(Outline outline) {
        int nodes = outline.nodes;
        int blocks = outline.blocks;
        if (first.length < nodes) {
            first = new int[2 * nodes];
            end = new int[2 * nodes];
            wider = new int[2 * nodes];
            groups = new int[2 * nodes];
        }
        if (group.length <= blocks) {
            group = new int[2 * blocks + 1];
            linked = new int[2 * blocks + 1];
            prose = new int[2 * blocks + 1];
            images = new int[2 * blocks + 1];
        }
        Arrays.fill(first, 0, nodes, blocks);
        Arrays.fill(end, 0, nodes, 0);
        for (int block = 0; block < blocks; block++) {
            int node = outline.node[block];
            first[node] = Math.min(first[node], block);
            end[node] = block + 1;
            int plain = outline.length(block) - outline.linked[block];
            linked[block + 1] = linked[block] + outline.linked[block];
            prose[block + 1] = prose[block] + (plain & (SHORTEST_PROSE - 1 - plain) >> 31);
            images[block + 1] = images[block] + outline.imagesBefore[block];
        }
        for (int node = nodes - 1; node > 0; node--) {
            int parent = outline.parent[node];
            first[parent] = Math.min(first[parent], first[node]);
            end[parent] = Math.max(end[parent], end[node]);
        }
        int count = 1;
        for (int node = 1; node < nodes; node++) {
            int parent = outline.parent[node];
            int held = blocks(node);
            wider[node] = Math.max(wider[parent], parent & (held - blocks(parent)) >> 31);
            groups[count] = node;
            count += (1 - held) >>> 31;
        }
        groupCount = count;
        for (int block = 0; block < blocks; block++) {
            int node = outline.node[block];
            group[block] = Math.max(wider[node], node & (1 - blocks(node)) >> 31);
        }
    }

    public int blocks(int node) {
        return Math.max(end[node] - first[node], 0);
    }

    /** The part of a running sum that lies in a node with blocks. */
    int sum(int[] running, int node) {
        return running[end[node]] - running[first[node]];
    }
}
