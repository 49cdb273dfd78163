package io.warcflow.pages.content;

import java.io.DataOutput;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Boosted decision trees in which all nodes of a level ask the same question. So a tree has no branches to take: it
 * compares eight blocks' bytes in one addition, and the answers' bits are the number of the leaf. Immutable.
 */
public final class Forest {
    public static final int DEPTH = 6;
    public static final int LEAVES = 1 << DEPTH;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;

    /** Log-odds of about 1 in 30. */
    private static final float SURELY_NOT = -3.4f;

    /** For each tree and level: the feature, and the least value that sets that level's bit. */
    private final byte[] features;

    private final byte[] thresholds;
    private final float[] leaves;

    /** Takes over the arrays. */
    public Forest(byte[] features, byte[] thresholds, float[] leaves) {
        this.features = features;
        this.thresholds = thresholds;
        this.leaves = leaves;
    }

    /**
     * Replaces the scores by the trees' verdicts. Eight blocks in a row that are all surely furniture, as in a menu, keep
     * theirs. Scores and columns must have room for seven more blocks.
     */
    public void judge(float[] scores, byte[][] columns, int blocks) {
        int[] open = new int[(blocks + Long.BYTES - 1) / Long.BYTES];
        int count = 0;
        for (int from = 0; from < blocks; from += Long.BYTES) {
            float highest = SURELY_NOT;
            for (int block = from; block < Math.min(from + Long.BYTES, blocks); block++) {
                highest = Math.max(highest, scores[block]);
            }
            if (highest > SURELY_NOT) {
                open[count++] = from;
                Arrays.fill(scores, from, from + Long.BYTES, 0);
            }
        }
        for (int tree = 0; tree < leaves.length / LEAVES; tree++) {
            addTree(tree, scores, columns, open, count);
        }
    }

    private void addTree(int tree, float[] scores, byte[][] columns, int[] open, int count) {
        int level = tree * DEPTH;
        byte[] a = columns[features[level] & 0xFF];
        byte[] b = columns[features[level + 1] & 0xFF];
        byte[] c = columns[features[level + 2] & 0xFF];
        byte[] d = columns[features[level + 3] & 0xFF];
        byte[] e = columns[features[level + 4] & 0xFF];
        byte[] f = columns[features[level + 5] & 0xFF];
        long toA = carryFrom(level);
        long toB = carryFrom(level + 1);
        long toC = carryFrom(level + 2);
        long toD = carryFrom(level + 3);
        long toE = carryFrom(level + 4);
        long toF = carryFrom(level + 5);
        int base = tree * LEAVES;
        for (int group = 0; group < count; group++) {
            int block = open[group];
            long found = answers(a, block, toA)
                    | answers(b, block, toB) << 1
                    | answers(c, block, toC) << 2
                    | answers(d, block, toD) << 3
                    | answers(e, block, toE) << 4
                    | answers(f, block, toF) << 5;
            for (int i = 0; i < Long.BYTES; i++) {
                scores[block + i] += leaves[base + ((int) (found >>> (Byte.SIZE * i)) & (LEAVES - 1))];
            }
        }
    }

    /** What takes a byte to 128 or more if it has reached the threshold. */
    private long carryFrom(int level) {
        return ONES * (128 - thresholds[level]);
    }

    private static long answers(byte[] column, int block, long carry) {
        return ((long) LONGS.get(column, block) + carry) >>> 7 & ONES;
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(leaves.length / LEAVES);
        out.write(features);
        out.write(thresholds);
        for (float leaf : leaves) {
            out.writeFloat(leaf);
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
