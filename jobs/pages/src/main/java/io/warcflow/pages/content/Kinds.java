package io.warcflow.pages.content;

import java.util.Arrays;

/** Sorts blocks into kinds by a hash, in a table that is used again for each page. */
final class Kinds {
    /** A page made to collide in this table gets a wrong kind, not a long search. */
    private static final int MOST_PROBES = 8;

    /** For each block, the first block with the same hash. */
    int[] first = {};

    /** For each first block, how many blocks are of its kind. */
    int[] members = {};

    private int[] slots = {};

    void sort(int[] hashes, int blocks) {
        int size = Integer.highestOneBit(blocks) * 4;
        if (slots.length < size) {
            slots = new int[size];
            first = new int[size];
            members = new int[size];
        }
        Arrays.fill(slots, 0, size, -1);
        for (int block = 0; block < blocks; block++) {
            int slot = ((hashes[block] * 0x9E3779B1) >>> 12) & (size - 1);
            for (int probes = 0;
                    probes < MOST_PROBES && slots[slot] >= 0 && hashes[slots[slot]] != hashes[block];
                    probes++) {
                slot = (slot + 1) & (size - 1);
            }
            if (slots[slot] < 0 || hashes[slots[slot]] != hashes[block]) {
                slots[slot] = block;
                members[block] = 0;
            }
            first[block] = slots[slot];
            members[first[block]]++;
        }
    }
}
