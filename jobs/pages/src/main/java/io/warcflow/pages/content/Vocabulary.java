package io.warcflow.pages.content;

import java.util.Arrays;
import java.nio.ByteBuffer;
import java.io.DataOutput;
import java.io.IOException;

/** What each word says for or against a block, in each of the {@link Words#SIZES}. Immutable. */
public final class Vocabulary {
    /** A slot is a word's hash, or 0, and then its weights; so one look at memory finds both. */
    private static final int SLOT = 1 + Words.SIZES;

    private static final float[] SHARE = new float[1024];

    static {
        for (int words = 1; words < SHARE.length; words++) {
            SHARE[words] = (float) (1 / Math.sqrt(words));
        }
    }

    private final int[] words;
    private final float[] weights;
    private final int[] slots;
    private final int shift;

    /** Takes over the arrays, which have {@link Words#SIZES} weights for each word. */
    public Vocabulary(int[] words, float[] weights) {
        this.words = words;
        this.weights = weights;
        int size = Integer.highestOneBit(words.length + 1) * 4;
        slots = new int[size * SLOT];
        shift = Integer.numberOfLeadingZeros(size) + 1;
        for (int i = 0; i < words.length; i++) {
            int slot = slotOf(words[i]);
            slots[slot] = words[i];
            for (int j = 0; j < Words.SIZES; j++) {
                slots[slot + 1 + j] = Float.floatToIntBits(weights[i * Words.SIZES + j]);
            }
        }
    }

    /** What each word of a list counts for, so that a long list does not shout. */
    public static float share(int words) {
        return SHARE[words];
    }

    float score(Words page, int list) {
        int offset = 1 + page.size[list];
        float sum = 0;
        for (int at = page.start[list]; at < page.start[list + 1]; at++) {
            sum += Float.intBitsToFloat(slots[slotOf(page.hashes[at]) + offset]);
        }
        return sum * share(page.start[list + 1] - page.start[list]);
    }

    /** The word's slot, or an empty one, whose weights are 0. */
    private int slotOf(int word) {
        int slot = (word * 0x9E3779B1 >>> shift) * SLOT;
        while (slots[slot] != word && slots[slot] != 0) {
            slot = (slot + SLOT) & (slots.length - 1);
        }
        return slot;
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(words.length);
        for (int word : words) {
            out.writeInt(word);
        }
        for (float weight : weights) {
            out.writeFloat(weight);
        }
    }

    static Vocabulary read(ByteBuffer in) {
        int[] words = new int[in.getInt()];
        Arrays.setAll(words, i -> in.getInt());
        return new Vocabulary(words, ContentModel.readFloats(in, words.length * Words.SIZES));
    }
}
