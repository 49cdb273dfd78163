package io.warcflow.pages.content;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.Comparator;

/**
 * Finds words anywhere in classes and ids, whatever their case, in one pass. Regular expressions took as long as the
 * rest of a forum's extraction. Where several words begin at one place, the longest counts.
 */
final class NameMatcher {
    private static final int LETTERS = 32;

    private enum Bound {
        NONE,
        WORD,
        CLASS
    }

    private record Entry(String letters, int meaning, Bound bound) {}

    /** By their first two letters. */
    private final Entry[][] entries = new Entry[LETTERS * LETTERS][0];

    /** For the same two letters, a bit for each third that an entry has. */
    private final int[] thirds = new int[LETTERS * LETTERS];

    /** Adds words that count also within longer ones. */
    NameMatcher parts(int meaning, String words) {
        return add(meaning, words, Bound.NONE);
    }

    /** Adds words that count only with no letter on either side. */
    NameMatcher words(int meaning, String words) {
        return add(meaning, words, Bound.WORD);
    }

    /** Adds words that count only as a whole class. */
    NameMatcher classes(int meaning, String words) {
        return add(meaning, words, Bound.CLASS);
    }

    /** The meanings of all words in this stretch, as bits. */
    int find(byte[] page, int from, int to) {
        int found = 0;
        int slot = 0;
        // The last byte is read twice, so that a word of two letters at the end has a third.
        for (int at = from; at <= to && from < to; at++) {
            int letter = page[Math.min(at, to - 1)] & (LETTERS - 1);
            if ((thirds[slot] >>> letter & 1) != 0 && at - 2 >= from) {
                found |= meaningAt(page, from, to, at - 2);
            }
            slot = (slot * LETTERS + letter) & (thirds.length - 1);
        }
        return found;
    }

    private int meaningAt(byte[] page, int from, int to, int at) {
        for (Entry entry : entries[slotOf(page, at)]) {
            int end = at + entry.letters.length();
            if (end <= to
                    && matches(page, at, entry.letters)
                    && (at == from || isBound(page[at - 1], entry.bound))
                    && (end == to || isBound(page[end], entry.bound))) {
                return entry.meaning;
            }
        }
        return 0;
    }

    private NameMatcher add(int meaning, String words, Bound bound) {
        for (String word : words.split(" ", -1)) {
            int slot = slotOf(word.getBytes(US_ASCII), 0);
            // An underscore may stand for a hyphen.
            thirds[slot] |= word.length() == 2 || word.charAt(2) == '-' ? -1 : 1 << word.charAt(2);
            entries[slot] = Arrays.copyOf(entries[slot], entries[slot].length + 1);
            entries[slot][entries[slot].length - 1] = new Entry(word, meaning, bound);
            Arrays.sort(entries[slot], Comparator.comparingInt(entry -> -entry.letters.length()));
        }
        return this;
    }

    private static int slotOf(byte[] bytes, int at) {
        return (bytes[at] & (LETTERS - 1)) * LETTERS + (bytes[at + 1] & (LETTERS - 1));
    }

    /** A hyphen in a word also stands for an underscore. */
    private static boolean matches(byte[] page, int at, String letters) {
        for (int index = 0; index < letters.length(); index++) {
            int letter = page[at + index] == '_' ? '-' : page[at + index] | 0x20;
            if (letter != letters.charAt(index)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isBound(byte neighbour, Bound bound) {
        return switch (bound) {
            case NONE -> true;
            case WORD -> (neighbour | 0x20) < 'a' || (neighbour | 0x20) > 'z';
            case CLASS -> neighbour <= ' ';
        };
    }
}
