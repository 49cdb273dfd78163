package io.warcflow.pages.content;

import io.warcflow.pages.html.Outline;
import java.util.Arrays;

/** Turns the blocks' scores into the main content. */
public final class Choice {
    /** Candidates for the least belief that is kept are this many, evenly spaced. */
    private static final int STEPS = 64;

    private final float[] bytes = new float[STEPS];
    private final float[] content = new float[STEPS];
    private int[] steps = {};

    /** Keeps the blocks that give the best F1, if the beliefs are right. So a page with text never comes out empty. */
    public void choose(Outline outline, float[] scores, boolean[] kept) {
        Arrays.fill(bytes, 0);
        Arrays.fill(content, 0);
        if (steps.length < outline.blocks) {
            steps = new int[2 * outline.blocks];
        }
        float expected = 0;
        for (int block = 0; block < outline.blocks; block++) {
            float belief = Scale.probability(scores[block]);
            int step = step(belief);
            steps[block] = step;
            bytes[step] += outline.length(block);
            content[step] += belief * outline.length(block);
            expected += belief * outline.length(block);
        }
        int least = 0;
        float best = 0;
        float taken = 0;
        float right = 0;
        for (int step = STEPS - 1; step >= 0; step--) {
            taken += bytes[step];
            right += content[step];
            float fit = right / (taken + expected);
            if (fit > best) {
                best = fit;
                least = step;
            }
        }
        for (int block = 0; block < outline.blocks; block++) {
            kept[block] = steps[block] >= least;
        }
    }

    private static int step(float belief) {
        return Math.max(0, Math.min(STEPS - 1, (int) (belief * STEPS)));
    }
}
