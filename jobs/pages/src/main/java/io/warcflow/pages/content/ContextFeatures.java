package io.warcflow.pages.content;

import io.warcflow.pages.html.Outline;
import io.warcflow.pages.html.Place;
import java.util.Arrays;

/** What the first scores say of a block's neighbours, ancestors and kind. It lets the trees see the page as a whole. */
final class ContextFeatures {
    /** Each block's probability of being content. */
    private float[] belief = {};

    /** The running sum of bytes, each counted by its block's belief. */
    private float[] content = {};

    private float[] contentOfKind = {};
    private float[] bytesOfKind = {};
    private int[] ancestor = {};
    private int[] distance = {};

    /** Each node's {@code path} is the sum of the scores of its words and its ancestors'. */
    void write(Outline outline, Extents extents, Kinds templates, float[] path, float[] scores, Columns columns) {
        int blocks = outline.blocks;
        if (content.length <= blocks) {
            belief = new float[2 * blocks];
            content = new float[2 * blocks + 1];
            contentOfKind = new float[2 * blocks];
            bytesOfKind = new float[2 * blocks];
            ancestor = new int[2 * blocks];
        }
        byte[] own = columns.next();
        for (int block = 0; block < blocks; block++) {
            belief[block] = Scale.probability(scores[block]);
            content[block + 1] = content[block] + belief[block] * outline.length(block);
            own[block] = (byte) Scale.odds(scores[block]);
        }
        for (int by : new int[] {-2, -1, 1, 2}) {
            LayoutFeatures.shift(own, by, blocks, columns.next());
        }
        writeSurroundings(outline, columns);
        writeSection(outline, own, columns);
        System.arraycopy(extents.group, 0, ancestor, 0, blocks);
        for (int i = 0; i < LayoutFeatures.ANCESTORS; i++) {
            writeAncestor(outline, extents, columns);
        }
        writeKind(outline, templates, columns);
        writeBestNode(outline, extents, columns);
        writeBestStretch(outline, columns);
        writeFromCore(outline, extents, templates, path, columns);
    }

    private void writeSurroundings(Outline outline, Columns columns) {
        int blocks = outline.blocks;
        for (int reach : new int[] {3, 12}) {
            byte[] before = columns.next();
            byte[] after = columns.next();
            for (int block = 0; block < blocks; block++) {
                before[block] = (byte) density(outline, Math.max(block - reach, 0), block);
                after[block] = (byte) density(outline, block + 1, Math.min(block + 1 + reach, blocks));
            }
        }
        byte[] passed = columns.next();
        byte[] toCome = columns.next();
        for (int block = 0; block < blocks; block++) {
            passed[block] = (byte) Scale.share(content[block], content[blocks]);
            toCome[block] = (byte) Scale.share(content[blocks] - content[block + 1], content[blocks]);
        }
        Arrays.fill(columns.next(), 0, blocks, (byte) (Scale.log(content[blocks] / 16) & ~1));
    }

    /** The heading above a block, how far up that is, and the blocks from there to the next heading. */
    private void writeSection(Outline outline, byte[] own, Columns columns) {
        byte[] heading = columns.next();
        byte[] since = columns.next();
        byte[] section = columns.next();
        int from = 0;
        for (int next = 1; next <= outline.blocks; next++) {
            if (next == outline.blocks || (outline.place[outline.node[next]] & Place.HEADING) != 0) {
                Arrays.fill(heading, from, next, own[from]);
                Arrays.fill(section, from, next, (byte) density(outline, from + 1, next));
                for (int block = from; block < next; block++) {
                    since[block] = (byte) Scale.log(block - from);
                }
                from = next;
            }
        }
    }

    private void writeAncestor(Outline outline, Extents extents, Columns columns) {
        byte[] others = columns.next();
        byte[] ofAll = columns.next();
        for (int block = 0; block < outline.blocks; block++) {
            int node = ancestor[block];
            ancestor[block] = extents.wider[node];
            float held = content[extents.end[node]] - content[extents.first[node]];
            int length = outline.length(block);
            others[block] =
                    (byte) Scale.share(held - belief[block] * length, extents.sum(outline.start, node) - length + 1f);
            ofAll[block] = (byte) Scale.share(held, content[outline.blocks]);
        }
    }

    private void writeKind(Outline outline, Kinds templates, Columns columns) {
        Arrays.fill(contentOfKind, 0, outline.blocks, 0);
        Arrays.fill(bytesOfKind, 0, outline.blocks, 0);
        for (int block = 0; block < outline.blocks; block++) {
            contentOfKind[templates.first[block]] += belief[block] * outline.length(block);
            bytesOfKind[templates.first[block]] += outline.length(block);
        }
        byte[] mean = columns.next();
        byte[] ofAll = columns.next();
        for (int block = 0; block < outline.blocks; block++) {
            int kind = templates.first[block];
            mean[block] = (byte) Scale.share(contentOfKind[kind], bytesOfKind[kind]);
            ofAll[block] = (byte) Scale.share(contentOfKind[kind], content[outline.blocks]);
        }
    }

    /** Finds the node that would be the best answer by itself, and how many levels lie between it and each block. */
    private void writeBestNode(Outline outline, Extents extents, Columns columns) {
        int best = 0;
        float bestFit = 0;
        for (int node = 0; node < outline.nodes; node++) {
            // A node without blocks comes to 0.
            float fit = fit(outline, Math.min(extents.first[node], extents.end[node]), extents.end[node]);
            if (fit >= bestFit && fit > 0) {
                bestFit = fit;
                best = node;
            }
        }
        if (distance.length < outline.nodes) {
            distance = new int[2 * outline.nodes];
        }
        Arrays.fill(distance, 0, outline.nodes, -1);
        distance[0] = 0;
        int steps = 0;
        for (int node = best; node > 0; node = outline.parent[node]) {
            distance[node] = steps;
            steps += extents.blocks(outline.parent[node]) > extents.blocks(node) ? 1 : 0;
        }
        distance[0] = steps;
        for (int node = 1; node < outline.nodes; node++) {
            distance[node] &= distance[outline.parent[node]] | ~(distance[node] >> 31);
        }
        byte[] levels = columns.next();
        byte[] inside = columns.next();
        for (int block = 0; block < outline.blocks; block++) {
            levels[block] =
                    (byte) Scale.clamp(32 + (block < extents.first[best] ? -1 : 1) * distance[outline.node[block]]);
            // 0 outside; else from a direct child of the best node to one that lies deeper.
            int group = extents.group[block];
            inside[block] = (byte)
                    (levels[block] != 32
                            ? 0
                            : extents.blocks(group) >= extents.blocks(best)
                                    ? 3
                                    : extents.blocks(extents.wider[group]) >= extents.blocks(best) ? 2 : 1);
        }
        Arrays.fill(columns.next(), 0, outline.blocks, (byte) (Scale.share(bestFit, 1) & ~1));
    }

    /** Finds the run of blocks in which content most outweighs the rest. */
    private void writeBestStretch(Outline outline, Columns columns) {
        int from = 0;
        int to = 0;
        int begun = 0;
        float sum = 0;
        float best = 0;
        for (int block = 0; block < outline.blocks; block++) {
            if (sum <= 0) {
                sum = 0;
                begun = block;
            }
            sum += (belief[block] - 0.5f) * (outline.length(block) + 20);
            if (sum > best) {
                best = sum;
                from = begun;
                to = block;
            }
        }
        byte[] fromStart = columns.next();
        byte[] fromEnd = columns.next();
        for (int block = 0; block < outline.blocks; block++) {
            fromStart[block] = (byte) Scale.signedLog(block - from);
            fromEnd[block] = (byte) Scale.signedLog(block - to);
        }
    }

    /** Sets each block against the core: the block at which the content is first surely under way. */
    private void writeFromCore(Outline outline, Extents extents, Kinds templates, float[] path, Columns columns) {
        int blocks = outline.blocks;
        int core = 0;
        float best = -1;
        for (int block = 0; block < blocks; block++) {
            float rank = belief[block]
                    * belief[block]
                    * Math.min(outline.length(block), 300)
                    * (1.5f - content[block] / (content[blocks] + 1));
            if (rank > best) {
                best = rank;
                core = block;
            }
        }
        // Now the nearest ancestor that also holds the core.
        Arrays.fill(distance, 0, outline.nodes, 0);
        for (int node = outline.node[core]; node > 0; node = outline.parent[node]) {
            distance[node] = node;
        }
        for (int node = 1; node < outline.nodes; node++) {
            distance[node] = Math.max(distance[node], distance[outline.parent[node]]);
        }
        byte[] ownWords = columns.next();
        byte[] coreWords = columns.next();
        byte[] shared = columns.next();
        byte[] sameKind = columns.next();
        byte[] doubtful = columns.next();
        byte[] worstHeading = columns.next();
        for (int block = 0; block < blocks; block++) {
            int common = distance[outline.node[block]];
            ownWords[block] = (byte) Scale.odds(1.5f * (path[outline.node[block]] - path[common]));
            coreWords[block] = (byte) Scale.odds(2 * (path[outline.node[core]] - path[common]));
            shared[block] = (byte) density(outline, extents.first[common], extents.end[common]);
            sameKind[block] = (byte) (common == extents.group[core] && common == extents.group[block] ? 1 : 0);
            sameKind[block] += (byte) (templates.first[block] == templates.first[core] ? 2 : 0);
        }
        for (int step = -1; step <= 1; step += 2) {
            float passed = 0;
            float worst = 1;
            for (int block = core; block >= 0 && block < blocks; block += step) {
                doubtful[block] = (byte) Scale.signedLog(step * (int) (2 * passed));
                worstHeading[block] = (byte) Scale.share(worst, 1);
                passed += 1 - belief[block];
                worst = (outline.place[outline.node[block]] & Place.HEADING) == 0
                        ? worst
                        : Math.min(worst, belief[block]);
            }
        }
    }

    private int density(Outline outline, int from, int to) {
        return Scale.share(content[to] - content[from], outline.start[to] - outline.start[from]);
    }

    /** The F1 that these blocks would have, if the beliefs are right. */
    private float fit(Outline outline, int from, int to) {
        return 2 * (content[to] - content[from]) / (outline.start[to] - outline.start[from] + content[outline.blocks]);
    }
}
