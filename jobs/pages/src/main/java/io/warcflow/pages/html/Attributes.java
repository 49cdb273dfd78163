package io.warcflow.pages.html;

import java.util.stream.LongStream;

/**
 * The attributes of the tag that is being read. Names are {@link Names} keys. A value is its place in the page, with
 * {@link #from} and {@link #to} in one long, and is decoded only on request.
 */
final class Attributes {
    /** The value of an attribute that is not there. It is the only one below 0. */
    static final long NONE = -1;

    static final long CLASS = Names.keyOf("class");
    static final long ID = Names.keyOf("id");
    static final long STYLE = Names.keyOf("style");
    static final long ROLE = Names.keyOf("role");
    static final long HIDDEN = Names.keyOf("hidden");
    static final long ARIA_HIDDEN = Names.keyOf("aria-hidden");
    static final long ITEMPROP = Names.keyOf("itemprop");
    static final long HREF = Names.keyOf("href");
    static final long REL = Names.keyOf("rel");

    private static final int SLOTS = Long.SIZE;

    /** Further ones that find their slot taken are not looked at, so that no tag costs more than its length. */
    private static final int MOST_DISPLACED = 256;

    /** A longer value is cut: none that is wanted as text is nearly so long. */
    private static final int LONGEST_VALUE = 16 << 10;

    /** Pairs of a name and a value: one for each slot, and then those that found their slot taken. */
    private final long[] pairs = new long[2 * (SLOTS + MOST_DISPLACED)];

    /** A bit for each slot that is taken. It answers most searches for an attribute that is not there. */
    long present;

    private int displaced;

    /** Where the class stands, or from 0 to 0. Every element is asked for it, so it needs no slot. */
    int classFrom;

    int classTo;

    byte[] page = {};

    private final Characters characters = new Characters(new Utf8Buffer());

    private static long valueOf(int from, int to) {
        return (long) from << Integer.SIZE | to;
    }

    static int from(long value) {
        return (int) (value >> Integer.SIZE);
    }

    static int to(long value) {
        return (int) value;
    }

    /** The bits that these names have in {@link #present}. Other names share them. */
    static long bitsOf(long... names) {
        return LongStream.of(names).map(name -> 1L << slotOf(name)).reduce(0, (one, other) -> one | other);
    }

    private static int slotOf(long name) {
        return (int) (name >>> 58);
    }

    void clear() {
        present = 0;
        displaced = classFrom = classTo = 0;
    }

    /** Of two attributes with one name, the first counts. */
    void add(long name, int from, int to) {
        if (name == CLASS) {
            addClass(from, to);
        } else {
            addOther(name, from, to);
        }
    }

    void addClass(int from, int to) {
        if (classTo == 0) {
            classFrom = from;
            classTo = to;
        }
    }

    private void addOther(long name, int from, int to) {
        int index = slotOf(name);
        if ((present >>> index & 1) == 0) {
            present |= 1L << index;
        } else if (displaced < MOST_DISPLACED) {
            index = SLOTS + displaced++;
        } else {
            return;
        }
        pairs[2 * index] = name;
        pairs[2 * index + 1] = valueOf(from, to);
    }

    /** The value of the attribute with this name, or {@link #NONE}. */
    long find(long name) {
        if (name == CLASS) {
            return classTo == 0 ? NONE : valueOf(classFrom, classTo);
        }
        return (present >>> slotOf(name) & 1) == 0 ? NONE : findInSlots(name, 2 * slotOf(name));
    }

    private long findInSlots(long name, int at) {
        return pairs[at] == name ? pairs[at + 1] : findDisplaced(name);
    }

    private long findDisplaced(long name) {
        for (int index = SLOTS; index < SLOTS + displaced; index++) {
            if (pairs[2 * index] == name) {
                return pairs[2 * index + 1];
            }
        }
        return NONE;
    }

    /** The value as text, or "" if there is no such attribute. */
    String value(long name) {
        long value = find(name);
        return value < 0 ? "" : decode(from(value), to(value), Characters.REFERENCES | Characters.ATTRIBUTE);
    }

    /** A stretch of the page that is wanted as a short text, as a title is. */
    String decodeText(int textFrom, int textTo) {
        return decode(textFrom, textTo, Characters.REFERENCES);
    }

    private String decode(int start, int end, int mode) {
        return characters.string(page, start, start + Math.min(end - start, LONGEST_VALUE), mode);
    }

    /** Whether a value is this lower-case text, in any case. */
    boolean is(long value, String text) {
        return to(value) - from(value) == text.length() && Scan.startsWith(page, from(value), to(value), text);
    }

    /** Whether a value, as a list with white space between, holds this lower-case word, in any case. */
    boolean hasWord(long value, String word) {
        int at = from(value);
        while (at < to(value)) {
            int start = at;
            while (at < to(value) && !Scan.isSpace(page[at])) {
                at++;
            }
            if (at++ - start == word.length() && Scan.startsWith(page, start, to(value), word)) {
                return true;
            }
        }
        return false;
    }

    /** A value as a whole number within bounds, or {@code otherwise}. */
    int number(long name, int least, int most, int otherwise) {
        long value = find(name);
        return value < 0 ? otherwise : parse(value, least, most, otherwise);
    }

    private int parse(long value, int least, int most, int otherwise) {
        int at = Scan.skipSpace(page, from(value), to(value));
        boolean negative = at < to(value) && page[at] == '-';
        at += negative ? 1 : 0;
        long number = -1;
        for (; at < to(value) && Scan.isDigit(page[at]); at++) {
            number = Math.min(Math.max(number, 0) * 10 + page[at] - '0', most);
        }
        return number < 0 || (negative ? -number : number) < least ? otherwise : (int) (negative ? -number : number);
    }
}
