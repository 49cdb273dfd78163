package io.warcflow.pages.content;

import io.warcflow.pages.html.Outline;
import io.warcflow.pages.html.Place;
import java.util.stream.Stream;

/** Finds the main content of outlines. An instance is for one thread. */
public final class MainContent {
    private static final int[] COMMENT_WORDS = Stream.of("comment", "kommentar", "comentario", "replies", "disqus")
            .mapToInt(Words::ofName)
            .toArray();

    private final ContentModel model;
    private final boolean withComments;
    private final Features features = new Features();
    private final Choice choice = new Choice();
    private float[] scores = {};

    public MainContent(ContentModel model, boolean withComments) {
        this.model = model;
        this.withComments = withComments;
    }

    /** Marks the blocks to keep, of which the outline has at least one. */
    public void find(Outline outline, boolean[] kept) {
        if (scores.length < outline.blocks + Long.BYTES) {
            scores = new float[2 * outline.blocks + Long.BYTES];
        }
        features.measure(outline);
        model.score(outline, features, scores);
        choice.choose(outline, scores, kept);
        Coherence.mend(outline, features.extents, kept);
        if (withComments) {
            addComments(outline, kept);
        }
    }

    /** Comments are what is named so and comes after the content has begun, less its links and forms. */
    private void addComments(Outline outline, boolean[] kept) {
        int firstKept = 0;
        while (firstKept < outline.blocks && !kept[firstKept]) {
            firstKept++;
        }
        Words words = features.words;
        boolean[] inComments = new boolean[outline.nodes];
        for (int node = 1; node < outline.nodes; node++) {
            inComments[node] = inComments[outline.parent[node]];
            for (int at = words.start[words.like[node]];
                    at < words.start[words.like[node] + 1] && features.extents.first[node] > firstKept;
                    at++) {
                for (int word : COMMENT_WORDS) {
                    inComments[node] |= words.hashes[at] == word;
                }
            }
        }
        int furniture = Place.CONTROL | Place.NAVIGATION | Place.HIDDEN | Place.FORM;
        // Some pages are one form from top to bottom.
        furniture &= firstKept < outline.blocks ? ~outline.place[outline.node[firstKept]] : -1;
        for (int block = 0; block < outline.blocks; block++) {
            int node = outline.node[block];
            kept[block] |= inComments[node]
                    && (outline.place[node] & furniture) == 0
                    && 2 * outline.linked[block] < outline.length(block);
        }
    }
}
