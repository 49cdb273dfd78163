package io.warcflow.pages.content;

import io.warcflow.pages.html.Outline;

/** Describes the blocks of one outline to the model. The trainer goes through the same steps, so it learns on what will be seen. */
public final class Features {
    public final Extents extents = new Extents();
    public final Words words = new Words();
    public final Columns columns = new Columns();

    final TextFeatures text = new TextFeatures();
    private final LayoutFeatures layout = new LayoutFeatures();
    private final ListingFeatures listing = new ListingFeatures();
    private final ContextFeatures context = new ContextFeatures();

    private long[] sums = {};
    /** The score of each list of {@link Words}. */
    private float[] ofList = {};

    // For each node, over it and its ancestors: the sum of their words' scores, and the least and greatest.
    private float[] path = {};
    private float[] least = {};
    private float[] greatest = {};

    /** The first step, for an outline with at least one block. */
    public void measure(Outline outline) {
        extents.measure(outline);
        words.read(outline, extents);
        columns.begin(outline.blocks);
        text.write(outline, words, columns);
        layout.write(outline, extents, words, text.headline, columns);
    }

    /** The second step: gives each block its first score, and adds what the words and those scores say. */
    public void weigh(Outline outline, Vocabulary vocabulary, float[] scores) {
        if (path.length < outline.nodes) {
            path = new float[2 * outline.nodes];
            least = new float[2 * outline.nodes];
            greatest = new float[2 * outline.nodes];
        }
        int lists = outline.nodes + outline.blocks;
        if (ofList.length < lists) {
            ofList = new float[2 * lists];
        }
        if (sums.length <= words.start[lists]) {
            sums = new long[words.hashes.length];
        }
        vocabulary.score(words, lists, sums, ofList);
        path[0] = ofList[0];
        for (int node = 1; node < outline.nodes; node++) {
            int parent = outline.parent[node];
            float own = ofList[words.like[node]];
            path[node] = path[parent] + own;
            least[node] = Math.min(least[parent], own);
            greatest[node] = Math.max(greatest[parent], own);
        }

        byte[] ofText = columns.next();
        byte[] ofPath = columns.next();
        byte[] ofWrappers = columns.next();
        byte[] ofGroup = columns.next();
        byte[] worst = columns.next();
        byte[] best = columns.next();
        for (int block = 0; block < outline.blocks; block++) {
            int node = outline.node[block];
            int group = extents.group[block];
            float own = ofList[outline.nodes + block];
            scores[block] = path[node] + own;
            ofText[block] = (byte) Scale.odds(2 * own);
            ofPath[block] = (byte) Scale.odds(path[node]);
            ofWrappers[block] = (byte) Scale.odds(2 * (path[node] - path[group]));
            ofGroup[block] = (byte) Scale.odds(2 * (path[group] - path[extents.wider[group]]));
            worst[block] = (byte) Scale.odds(3 * least[node]);
            best[block] = (byte) Scale.odds(3 * greatest[node]);
        }
        context.write(outline, extents, layout.templates, path, scores, columns);
        listing.write(outline, extents, words.signature, text, columns);
    }
}
