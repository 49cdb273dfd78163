package io.warcflow.pages.html;

import org.jspecify.annotations.Nullable;

/** An open element. The objects belong to their depth in {@link OpenElements}, and are used again and again. */
final class Element {
    private static final int LIMIT_BITS = 21;
    private static final int LIMIT = (1 << LIMIT_BITS) - 1;

    /** The root is its own. */
    final Element parent;

    /** The object for the next depth, once that has been reached. */
    @Nullable
    Element child;

    final int depth;

    /** The depth in the place of each of the {@link #limits}. */
    final long asLimits;

    Tag tag = Tag.HTML;
    int traits;
    int gap;
    int place;

    /** Whether children are SVG or MathML. */
    boolean foreign;

    /** Its end tag came while a block inside it was open. It leaves the stack with that block. */
    boolean ended;

    /** Its slot among the names, and the depth of the next open element of that name. */
    int name;

    int outerNamesake;

    /** The key of its name in full. */
    long key;

    /** Three depths side by side: of the nearest elements, this one included, that stop the search for one to close. */
    long limits;

    /** The {@link Traits} of the start tags that have a rule here. Others are only pushed, as two in three are. */
    int watched;

    /** Whether its end has a rule: its start had one, or its attributes did. */
    boolean ruled;

    /** Whether its first class may be one of the {@link TellingClasses}. */
    boolean telling;

    /** Its index in the outline, once it holds text; -1 before. */
    int node;

    // Where its class, id and role or itemprop stand in the page.
    int classFrom;
    int classTo;
    int idFrom;
    int idTo;
    int roleFrom;
    int roleTo;

    // Of a link, where its address stands in the page.
    int hrefFrom;
    int hrefTo;

    /** Its {@link InlineStyle}. */
    int style;

    /** Where its text begins in the outline, and the serial number of the block there. Valid once it has a node. */
    int textFrom;

    int textBlock;

    /** A list item's {@link ItemNumber} or a list's, a cell's column, or how many of a table's columns are a gutter. */
    int ordinal;

    /** A list's next number, a row's next column, or how many rows a table has had. */
    int counter;

    /** Of a table: for each column, the last row that a cell from above reaches into. */
    int @Nullable [] spans;

    /** The programming language that its attributes state. It is read only for Markdown. */
    @Nullable
    String language;

    /** The parts of the skip selectors that it matches, and that it or an ancestor does. */
    long matched;

    long matchedAbove;

    /** A root, or the object for the depth after another. */
    Element(@Nullable Element outer) {
        parent = outer == null ? this : outer;
        depth = outer == null ? 0 : outer.depth + 1;
        asLimits = depth | (long) depth << LIMIT_BITS | (long) depth << (2 * LIMIT_BITS);
    }

    /** A mask for {@link #limits}. */
    static long limitsOf(boolean scope, boolean special, boolean itemScope) {
        return (scope ? LIMIT : 0)
                | (special ? (long) LIMIT << LIMIT_BITS : 0)
                | (itemScope ? (long) LIMIT << (2 * LIMIT_BITS) : 0);
    }

    /** No end tag but a table's reaches past this depth. */
    int scope() {
        return (int) limits & LIMIT;
    }

    /** No inline element's end tag does. */
    int special() {
        return (int) (limits >>> LIMIT_BITS) & LIMIT;
    }

    /** No list item's start tag does. */
    int itemScope() {
        return (int) (limits >>> (2 * LIMIT_BITS));
    }
}
