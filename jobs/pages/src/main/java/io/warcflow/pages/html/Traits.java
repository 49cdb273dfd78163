package io.warcflow.pages.html;

/** The groups of elements for which the HTML standard's parser, or ours, has a rule. */
final class Traits {
    static final int VOID = 1;

    /** Holds text, not markup, up to its end tag. */
    static final int RAW = 1 << 1;

    /** Its raw text has character references. */
    static final int ESCAPABLE = 1 << 2;

    /** An inline element's end tag does not reach past it. */
    static final int SPECIAL = 1 << 3;

    /** No end tag but a table's reaches past it. */
    static final int SCOPE = 1 << 4;

    static final int CLOSES_P = 1 << 5;

    /** Ends by its end tag even while a block inside it is open. */
    static final int FORMATTING = 1 << 6;

    /** Ends an unclosed SVG or MathML element. */
    static final int BREAKS_OUT = 1 << 7;

    /** Holds HTML though it is in SVG or MathML. */
    static final int ISLAND = 1 << 8;

    /** Means nothing outside a table. */
    static final int TABULAR = 1 << 9;

    static final int INVISIBLE = 1 << 10;

    /** A form field, a drawing or a player: its text is never main content. */
    static final int FIELD = 1 << 11;

    static final int BOLD = 1 << 12;
    static final int ITALIC = 1 << 13;
    static final int MONOSPACED = 1 << 14;
    static final int STRUCK = 1 << 15;

    /** A menu that holds it must be read: it is a sign of content, or holds text that may look like tags. */
    static final int CONTENT = 1 << 16;

    /** A list item's start tag reaches past it, though it is special. */
    static final int PASSES_ITEMS = 1 << 17;

    /** A block's start tag may end it. */
    static final int ENDS_AT_BLOCK = 1 << 18;

    /** A list whose items have numbers. */
    static final int NUMBERS = 1 << 19;

    // The rest say where a start tag has a rule; see Element.watched. Elsewhere its element is only pushed.

    /** Every tag has it. */
    static final int ANY = 1 << 20;

    // Each has a rule inside one of its own kind.
    static final int LINK = 1 << 21;
    static final int ITEM = 1 << 22;
    static final int HEADING = 1 << 23;

    /** Has a rule inside a list with {@link #NUMBERS}. */
    static final int NUMBERED = 1 << 24;

    /** Has a rule everywhere, in the tree builder or the outliner. */
    static final int RULED = 1 << 25;

    static final int ALWAYS_WATCHED = RULED | VOID | RAW | TABULAR | INVISIBLE | FIELD | STRUCK;

    static final int BLOCK = SPECIAL | CLOSES_P;
    static final int TITLING = BLOCK | BREAKS_OUT | HEADING;

    private Traits() {}
}
