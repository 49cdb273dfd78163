package io.warcflow.pages.content;

import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * What each word says for or against a block, in each of the {@link Words#SIZES}. Immutable.
 *
 * <p>A word has one slot of four bytes: a check, and its weights. So looking it up takes no branch, which a search
 * mispredicted for a tenth of the extractor's time. Of two words with one slot, the weaker is forgotten.
 */
public final class Vocabulary {
    private static final int SLOT_BITS = 16;

    /** For each size, a byte that says where its sixteen bits stand in a sum of weights. */
    private static final int PLACES_IN_SUM = 8 | 40 << 8 | 24 << 16;

    /** The weight that 1 in a slot stands for. */
    private static final float UNIT = 1f / 64;

    private static final float[] SHARE = new float[1024];

    static {
        for (int words = 1; words < SHARE.length; words++) {
            SHARE[words] = (float) (1 / Math.sqrt(words));
        }
    }

    private final int[] slots = new int[1 << SLOT_BITS];

    private Vocabulary() {}

    /** Of words, and {@link Words#SIZES} weights for each. */
    public static Vocabulary of(int[] words, float[] weights) {
        Vocabulary vocabulary = new Vocabulary();
        int[] strongest = new int[vocabulary.slots.length];
        for (int i = 0; i < words.length; i++) {
            int mixed = mix(words[i]);
            int entry = check(mixed);
            int strength = 0;
            for (int size = 0; size < Words.SIZES; size++) {
                int units = Math.max(-127, Math.min(127, Math.round(weights[i * Words.SIZES + size] / UNIT)));
                entry |= (units & 0xFF) << (Byte.SIZE * (size + 1));
                strength += Math.abs(units);
            }
            if (strength > strongest[slot(mixed)]) {
                strongest[slot(mixed)] = strength;
                vocabulary.slots[slot(mixed)] = entry;
            }
        }
        return vocabulary;
    }

    /** What each word of a list counts for, so that a long list does not shout. */
    public static float share(int words) {
        return SHARE[words];
    }

    /**
     * Gives each of the page's lists its score. All words are looked up in one short loop, so that their cache misses
     * overlap and no branch depends on a list's length.
     *
     * @param sums has room for one more than the page's words
     */
    void score(Words page, int lists, long[] sums, float[] scores) {
        int words = page.start[lists];
        lookUp(page.hashes, words, sums);
        addUp(page.hashes, words, sums);
        for (int list = 0; list < lists; list++) {
            int from = page.start[list];
            int to = page.start[list + 1];
            int raised = (int) ((sums[to] - sums[from]) >>> (PLACES_IN_SUM >>> (Byte.SIZE * page.size[list]))) & 0xFFFF;
            scores[list] = (raised - 0x80 * (to - from)) * UNIT * share(to - from);
        }
    }

    private void lookUp(int[] hashes, int words, long[] sums) {
        for (int at = 0; at < words; at++) {
            sums[at + 1] = slots[slot(mix(hashes[at])) & (slots.length - 1)];
        }
    }

    private static void addUp(int[] hashes, int words, long[] sums) {
        long sum = 0;
        for (int at = 0; at < words; at++) {
            long entry = sums[at + 1];
            long known = (((entry ^ check(mix(hashes[at]))) & 0xFF) - 1) >> 63;
            // The three weights, made positive, are added side by side.
            long weights = (entry & known) ^ 0x80808000L;
            sum += (weights & 0xFF00FF00L) | (weights & 0xFF0000) << 24;
            sums[at + 1] = sum;
        }
    }

    private static int mix(int word) {
        return word * 0x9E3779B1;
    }

    private static int slot(int mixed) {
        return mixed >>> (Integer.SIZE - SLOT_BITS);
    }

    private static int check(int mixed) {
        return mixed >>> Byte.SIZE & 0xFF;
    }

    void write(DataOutput out) throws IOException {
        for (int slot : slots) {
            out.writeInt(slot);
        }
    }

    static Vocabulary read(ByteBuffer in) {
        Vocabulary vocabulary = new Vocabulary();
        in.asIntBuffer().get(vocabulary.slots);
        in.position(in.position() + vocabulary.slots.length * Integer.BYTES);
        return vocabulary;
    }
}
