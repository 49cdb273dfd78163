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

    float score(Words page, int list) {
        int[] hashes = page.hashes;
        int from = page.start[list];
        int to = page.start[list + 1];
        int shift = Byte.SIZE * (page.size[list] + 1);
        int sum = 0;
        for (int at = from; at < to; at++) {
            int mixed = mix(hashes[at]);
            int entry = slots[slot(mixed)];
            int known = (((entry ^ check(mixed)) & 0xFF) - 1) >> 31;
            sum += (byte) (entry >> shift) & known;
        }
        return sum * UNIT * share(to - from);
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
