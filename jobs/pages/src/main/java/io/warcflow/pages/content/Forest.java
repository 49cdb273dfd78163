package io.warcflow.pages.content;

import io.warcflow.pages.html.Scan;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Boosted decision trees in which all nodes of a level ask the same question. So a tree has no branches to take: it
 * compares eight blocks' bytes in one addition, and the answers' bits are the number of the leaf. Immutable.
 */
public final class Forest {
    public static final int DEPTH = 6;
    public static final int LEAVES = 1 << DEPTH;

    private static final long ONES = 0x0101010101010101L;

    private static final int MOST_FEATURES = 256;

    /** The longs that each tree has in {@link #questions}. */
    private static final int STRIDE = 8;

    /** For each tree and level: the feature, and the least value that sets that level's bit. */
    private final byte[] features;

    private final byte[] thresholds;

    /** For each tree: its features, a byte each, and then what takes a byte to 128 if it has reached each threshold. */
    private final long[] questions;

    private final float[][] leaves;

    /** Takes over the features and thresholds. */
    public Forest(byte[] features, byte[] thresholds, float[] leaves) {
        this.features = features;
        this.thresholds = thresholds;
        this.leaves = new float[leaves.length / LEAVES][];
        this.questions = new long[this.leaves.length * STRIDE];
        for (int tree = 0; tree < this.leaves.length; tree++) {
            this.leaves[tree] = Arrays.copyOfRange(leaves, tree * LEAVES, (tree + 1) * LEAVES);
            for (int level = 0; level < DEPTH; level++) {
                questions[tree * STRIDE] |= (features[tree * DEPTH + level] & 0xFFL) << (Byte.SIZE * level);
                questions[tree * STRIDE + 1 + level] = ONES * (128 - thresholds[tree * DEPTH + level]);
            }
        }
    }

    /**
     * Replaces the scores by the trees' verdicts. Eight blocks in a row of which none is above the floor, as in a menu, keep
     * theirs. Scores and columns must have room for seven more blocks.
     */
    public void judge(float[] scores, byte[][] columns, int blocks, float floor) {
        long[] group = new long[MOST_FEATURES];
        for (int from = 0; from < blocks; from += Long.BYTES) {
            float highest = floor;
            for (int block = from; block < Math.min(from + Long.BYTES, blocks); block++) {
                highest = Math.max(highest, scores[block]);
            }
            if (highest > floor) {
                gather(columns, from, group);
                judgeEight(group, scores, from);
            }
        }
    }

    private static void gather(byte[][] columns, int from, long[] group) {
        for (int feature = 0; feature < columns.length; feature++) {
            group[feature] = Scan.word(columns[feature], from);
        }
    }

    /**
     * Takes eight blocks through all trees. A mask that is an array's length less one spares the bounds
     * check, and each byte of {@code found} holds a leaf in its upper six bits.
     */
    private void judgeEight(long[] group, float[] scores, int block) {
        float a = 0;
        float b = 0;
        float c = 0;
        float d = 0;
        float e = 0;
        float f = 0;
        float g = 0;
        float h = 0;
        int anyFeature = group.length - 1;
        for (int at = 0; at <= questions.length - STRIDE; at += STRIDE) {
            int first = (int) questions[at];
            int rest = (int) (questions[at] >>> Integer.SIZE);
            long found = (group[first & anyFeature] + questions[at + 1]) & Scan.HIGH;
            found = found >>> 1 | ((group[first >>> 8 & anyFeature] + questions[at + 2]) & Scan.HIGH);
            found = found >>> 1 | ((group[first >>> 16 & anyFeature] + questions[at + 3]) & Scan.HIGH);
            found = found >>> 1 | ((group[first >>> 24 & anyFeature] + questions[at + 4]) & Scan.HIGH);
            found = found >>> 1 | ((group[rest & anyFeature] + questions[at + 5]) & Scan.HIGH);
            found = found >>> 1 | ((group[rest >>> 8 & anyFeature] + questions[at + 6]) & Scan.HIGH);
            float[] values = leaves[at >>> Integer.numberOfTrailingZeros(STRIDE)];
            int anyLeaf = values.length - 1;
            int low = (int) found;
            int high = (int) (found >>> Integer.SIZE);
            a += values[low >>> 2 & anyLeaf];
            b += values[low >>> 10 & anyLeaf];
            c += values[low >>> 18 & anyLeaf];
            d += values[low >>> 26 & anyLeaf];
            e += values[high >>> 2 & anyLeaf];
            f += values[high >>> 10 & anyLeaf];
            g += values[high >>> 18 & anyLeaf];
            h += values[high >>> 26 & anyLeaf];
        }
        scores[block] = a;
        scores[block + 1] = b;
        scores[block + 2] = c;
        scores[block + 3] = d;
        scores[block + 4] = e;
        scores[block + 5] = f;
        scores[block + 6] = g;
        scores[block + 7] = h;
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(leaves.length);
        out.write(features);
        out.write(thresholds);
        for (float[] tree : leaves) {
            for (float leaf : tree) {
                out.writeFloat(leaf);
            }
        }
    }

    static Forest read(ByteBuffer in) {
        int trees = in.getInt();
        byte[] features = new byte[trees * DEPTH];
        byte[] thresholds = new byte[trees * DEPTH];
        float[] leaves = new float[trees * LEAVES];
        in.get(features).get(thresholds).asFloatBuffer().get(leaves);
        in.position(in.position() + leaves.length * Float.BYTES);
        return new Forest(features, thresholds, leaves);
    }
}
