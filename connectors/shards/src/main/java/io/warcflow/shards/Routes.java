package io.warcflow.shards;

import java.util.BitSet;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.util.MathUtils;

/**
 * Places the shards of a key and window at even distances on the ring of key groups. A subtask owns a stretch of that
 * ring, so at any parallelism they go to different subtasks; plain hashing would often give two of four to one.
 */
final class Routes {
    /** For each key group, a hash code that Flink maps to it. */
    private final int[] hashCodes;

    private final int shards;

    Routes(int keyGroups, int shards) {
        this.shards = shards;
        this.hashCodes = new int[keyGroups];
        BitSet found = new BitSet(keyGroups);
        for (int code = 0, missing = keyGroups; missing > 0; code++) {
            int group = KeyGroupRangeAssignment.computeKeyGroupForKeyHash(code, keyGroups);
            if (!found.get(group)) {
                found.set(group);
                hashCodes[group] = code;
                missing--;
            }
        }
    }

    ShardId id(String key, long windowStart, int pane, int shard) {
        long groups = hashCodes.length;
        // While the number of shards is open, each new one halves the widest gap: 0, 1/2, 1/4, 3/4, ...
        long distance =
                shards > 0 ? shard * groups / shards : (Integer.toUnsignedLong(Integer.reverse(shard)) * groups) >>> 32;
        long first = MathUtils.murmurHash(31 * key.hashCode() + Long.hashCode(windowStart));
        return new ShardId(hashCodes[(int) ((first + distance) % groups)], key, windowStart, pane, shard);
    }
}
