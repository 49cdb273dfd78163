package io.warcflow.pages.html;

/** Recognises code that does not stand in {@code pre}, and prose whose line ends count. */
final class CodeMarkup {
    private static final String[] LISTINGS = {
        "code",
        "codeblock",
        "code-block",
        "code_block",
        "codebox",
        "code-box",
        "sourcecode",
        "source-code",
        "code-snippet",
        "code-sample",
        "code-example",
        "codesample",
        "codecontent",
        "codetext",
        "programlisting",
        "codecolorer",
        "bbcode_code"
    };
    private static final String[] LINES = {
        "cm-line",
        "code-line",
        "code_line",
        "codeline",
        "codemirror-line",
        "view-line",
        "ace_line",
        "token-line",
        "crayon-line"
    };
    private static final String[] PLAIN_LINE = {"line", "ltx_listingline"};
    private static final String[] AROUND_PLAIN_LINES = {"code", "highlight", "syntax", "fragment", "ltx_listing"};

    /** What is looked for in the first class of an element that is not preformatted, or of its parent. */
    static final String[][] FIRST_CLASSES = {LISTINGS, LINES, PLAIN_LINE};

    private static final String AD_SLOT = "code-block code-block-";

    private static final int NO_CODE_HERE = Place.HEADING | Place.CONTROL;
    private static final int LOOK_AHEAD = 1024;

    private final OpenElements open;
    private final EndTags endTags;
    private final Attributes attributes;

    CodeMarkup(OpenElements open, Attributes attributes, EndTags endTags) {
        this.open = open;
        this.attributes = attributes;
        this.endTags = endTags;
    }

    /** The place of the element that is being opened, given what it has from its tag, its attributes and its parent. */
    int placeOf(Element element, Element parent, int place) {
        Tag tag = element.tag;
        if (tag == Tag.TABLE) {
            element.ordinal = CodeTables.gutters(attributes.page, element, endTags.position, endTags.end());
            return element.ordinal == CodeTables.NONE ? place : place | Place.PREFORMATTED;
        }
        if ((parent.place & Place.PREFORMATTED) != 0) {
            return tag == Tag.PRE || (element.style & InlineStyle.PRE) != 0 ? place & ~Place.BREAKS_AT_TAGS : place;
        }
        if ((tag == Tag.DIV || tag == Tag.PRE) && isLine(element, parent)) {
            return place | Place.PREFORMATTED | Place.CODE_LINE;
        }
        if ((element.style & InlineStyle.WHITE_SPACE) != 0 && (place & Place.PREFORMATTED) == 0) {
            return byWhiteSpace(element, place & ~(Place.KEEPS_LINES | Place.KEEPS_INDENTS));
        }
        if (tag == Tag.OL && parent.tag == Tag.DIV && numbersLines(parent)) {
            return place | Place.PREFORMATTED;
        }
        if (tag == Tag.CODE && parent.tag == Tag.DIV && holdsOnlyLines()) {
            element.gap = Gap.PARAGRAPH;
            return place | Place.PREFORMATTED;
        }
        return place;
    }

    /**
     * A line break comes in a block that is not preformatted. Returns the depth of the element that makes all of the
     * block a listing, or 0.
     */
    int listingAtBreak(int blockDepth) {
        if ((open.top.place & NO_CODE_HERE) != 0) {
            return 0;
        }
        for (int level = blockDepth; level > Math.max(blockDepth - 4, 0); level--) {
            Element element = open.at(level);
            if (element.tag.place == Place.CELL) {
                break;
            }
            // Code in a cell would turn a table of data into paragraphs.
            boolean inCell = level > 1 && open.at(level - 1).tag.place == Place.CELL;
            if ((element.tag == Tag.CODE && !inCell)
                    || namesAListing(element)
                    || ((element.tag == Tag.TT || (element.style & InlineStyle.MONOSPACED) != 0)
                            && indentedLineFollows())) {
                return level;
            }
            if (element.gap >= Gap.CELL) {
                break;
            }
        }
        return 0;
    }

    private int byWhiteSpace(Element element, int place) {
        int style = element.style;
        if ((style & InlineStyle.COLLAPSED) != 0) {
            return place;
        }
        if ((style & InlineStyle.PRE_LINE) != 0) {
            return place | Place.KEEPS_LINES;
        }
        boolean block = element.gap == Gap.PARAGRAPH && (place & NO_CODE_HERE) == 0;
        if (block && ((style & (InlineStyle.PRE | InlineStyle.MONOSPACED)) != 0 || namesAListing(element))) {
            return place | Place.PREFORMATTED | Place.CODE_LINE;
        }
        if (element.tag == Tag.CODE && hasSeveralLines()) {
            element.gap = Gap.PARAGRAPH;
            return place | Place.PREFORMATTED;
        }
        return place | Place.KEEPS_LINES | Place.KEEPS_INDENTS;
    }

    /** This is asked of every {@code div}, so it looks at one letter first. */
    private boolean isLine(Element element, Element parent) {
        byte[] page = attributes.page;
        int from = element.classFrom;
        int to = element.classTo;
        if (from == to) {
            return element.tag == Tag.DIV
                    && parent.classTo - parent.classFrom >= 4
                    && page[parent.classFrom + 3] == 'e'
                    && Scan.firstWordIsAny(page, parent.classFrom, parent.classTo, LISTINGS)
                    && namesAListing(parent)
                    && holdsNoBlock();
        }
        if (element.tag == Tag.PRE) {
            return Scan.hasAnyWord(page, from, to, LINES);
        }
        if (page[from] == 'l') {
            return Scan.firstWordIsAny(page, from, to, PLAIN_LINE) && isInListing();
        }
        return to - from >= 7 && namesALine(page, from, to) && Scan.firstWordIsAny(page, from, to, LINES);
    }

    /** Whether an "l" stands where "line" begins in one of {@link #LINES}. */
    private static boolean namesALine(byte[] page, int from, int to) {
        long eight = Scan.eight(page, from) & 0xFFFFFFFFFF000000L;
        int at = from + Scan.before(Scan.equal(eight | 0xFFFFFF, 'l'));
        return at + 3 < to && page[at + 1] == 'i' && page[at + 2] == 'n';
    }

    /** GeSHi and the first SyntaxHighlighter make a list's item of each line. */
    private boolean numbersLines(Element wrapper) {
        byte[] page = attributes.page;
        int item = Scan.skipSpace(page, endTags.position, limit());
        int inItem = Math.min(Scan.find(page, item, limit(), '>') + 1, limit());
        return Scan.startsWith(page, wrapper.classFrom, wrapper.classTo, "dp-highlighter")
                || Scan.startsWith(page, inItem, limit(), "<div class=\"de1\"")
                || ((wrapper.style & InlineStyle.MONOSPACED) != 0 && Scan.startsWith(page, inItem, limit(), "<div"));
    }

    /** WordPress's Ad Inserter calls its numbered slots for advertisements "code-block code-block-1" and so on. */
    private boolean namesAListing(Element element) {
        byte[] page = attributes.page;
        return Scan.hasAnyWord(page, element.classFrom, element.classTo, LISTINGS)
                && !(Scan.startsWith(page, element.classFrom, element.classTo - 1, AD_SLOT)
                        && Scan.isDigit(page[element.classFrom + AD_SLOT.length()]));
    }

    private boolean isInListing() {
        for (int level = open.depth - 1; level > Math.max(open.depth - 4, 0); level--) {
            Element around = open.at(level);
            if (Scan.containsAny(attributes.page, around.classFrom, around.classTo, AROUND_PLAIN_LINES)
                    && !Scan.contains(attributes.page, around.classFrom, around.classTo, "shortcode")) {
                return true;
            }
        }
        return false;
    }

    private boolean holdsNoBlock() {
        byte[] page = attributes.page;
        int close = Scan.find(page, endTags.position, limit(), "</div");
        return close < limit()
                && Scan.find(page, endTags.position, close, "<div") == close
                && Scan.find(page, endTags.position, close, "<p") == close;
    }

    /** A {@code code} element with several lines that fills a {@code div} is preformatted by a style sheet. */
    private boolean holdsOnlyLines() {
        byte[] page = attributes.page;
        int close = Scan.find(page, endTags.position, limit(), "</code>");
        return open.at(open.depth - 1).node < 0
                && hasSeveralLines()
                && Scan.find(page, endTags.position, close, "<br") == close
                && (close == limit()
                        || Scan.startsWith(
                                page, Scan.skipSpace(page, close + "</code>".length(), limit()), limit(), "</div"));
    }

    private boolean hasSeveralLines() {
        byte[] page = attributes.page;
        int close = Scan.find(page, endTags.position, limit(), "</code");
        int lineEnd = Scan.find(page, Scan.skipSpace(page, endTags.position, close), close, '\n');
        return Scan.skipSpace(page, lineEnd, close) < close;
    }

    /** A typewriter's font alone is as often a matter of taste. */
    private boolean indentedLineFollows() {
        byte[] page = attributes.page;
        for (int at = endTags.position; at < limit(); at = Scan.find(page, at, limit(), '>') + 1) {
            if (Indentation.hardSpaces(page, at, limit()) >= 2) {
                return true;
            }
            at = Scan.find(page, at, limit(), "<br");
        }
        return false;
    }

    private int limit() {
        return Math.min(endTags.end(), endTags.position + LOOK_AHEAD);
    }
}
