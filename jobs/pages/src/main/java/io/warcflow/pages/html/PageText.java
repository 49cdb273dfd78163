package io.warcflow.pages.html;

import java.util.Set;

/** Decides what each piece of a page's text, and each line break, adds to the outline. */
final class PageText {
    /** Text in none of these places is prose. */
    private static final int NO_PROSE = Place.DROPPED | Place.PREFORMATTED | Place.KEEPS_LINES;

    private static final Set<String> PERMALINKS = Set.of("¶", "#", "§", "🔗", "\uF0C1");
    private static final int LONGEST_LINE_NUMBER = 5;

    private final OpenElements open;
    private final Attributes attributes;
    private final EndTags endTags;
    private final Blocks blocks;
    private final Outline outline;
    private final Styles styles;
    private final CodeMarkup codeMarkup;
    private final CodeLines codeLines;
    private final boolean allText;

    PageText(
            OpenElements open,
            Attributes attributes,
            EndTags endTags,
            Blocks blocks,
            Styles styles,
            CodeMarkup codeMarkup,
            CodeLines codeLines,
            boolean allText) {
        this.open = open;
        this.attributes = attributes;
        this.endTags = endTags;
        this.blocks = blocks;
        this.outline = blocks.outline;
        this.styles = styles;
        this.codeMarkup = codeMarkup;
        this.codeLines = codeLines;
        this.allText = allText;
    }

    /** Text, which is {@linkplain Scan#skipBlanks blank} up to {@code first}. */
    void add(int from, int first, int to, int mode) {
        int place = open.top.place;
        if ((place & NO_PROSE) == 0) {
            prose(from, first, to, mode);
        } else if ((place & Place.DROPPED) == 0) {
            textWithLines(from, Scan.skipSpace(outline.page, from, to), to, mode);
        }
    }

    /** The content of an element that holds no markup, and is no script. */
    void addRaw(int from, int to, int mode) {
        int place = open.top.place;
        if ((place & NO_PROSE) == 0) {
            prose(from, from, to, mode);
        } else if ((place & Place.DROPPED) == 0) {
            textWithLines(from, from, to, mode);
        }
    }

    /** Blanks between two tags. */
    void addBlanks(int from, int to) {
        if ((open.top.place & NO_PROSE) == 0) {
            blocks.separate(Gap.SPACE);
        } else {
            add(from, to, to, Characters.REFERENCES);
        }
    }

    private void textWithLines(int from, int first, int to, int mode) {
        if ((open.top.place & Place.PREFORMATTED) != 0) {
            codeLines.text(from, first, to, mode);
        } else {
            lines(from, to, mode, (open.top.place & Place.KEEPS_INDENTS) != 0);
        }
    }

    private void prose(int from, int first, int to, int mode) {
        blocks.separate(Math.min(first - from, Gap.SPACE));
        // Nearly all text begins with a letter.
        if (first < to && (outline.page[first] >= 'A' || takesSigns(first, to))) {
            blocks.append(outline.page, first, to, mode);
        }
    }

    /** Whether text that begins with no letter is wanted. If so, it notes how far it is indented. */
    private boolean takesSigns(int first, int to) {
        byte[] page = outline.page;
        if ((styles.links > 0 && isPermalink(first, to))
                || Prices.isStruck(page, first, to, open.top)
                || (to - first <= LONGEST_LINE_NUMBER && blocks.lineNumbers.isInGutter(open, first, to))) {
            return false;
        }
        blocks.indent += blocks.isOpen() ? 0 : Indentation.hardSpaces(page, first, to);
        return true;
    }

    private void lines(int from, int to, int mode, boolean indented) {
        byte[] page = outline.page;
        for (int at = from; at < to; ) {
            int end = Scan.find(page, at, to, '\n');
            int first = Scan.skipSpace(page, at, end);
            blocks.indent += indented && !blocks.isOpen() ? Indentation.width(page, at, first) : 0;
            prose(at, first, end, mode);
            if (end < to) {
                breakProse();
            }
            at = end + 1;
        }
    }

    void lineBreak() {
        if ((open.top.place & Place.PREFORMATTED) == 0 && blocks.isOpen()) {
            int listing = codeMarkup.listingAtBreak(blocks.sharedDepth());
            if (listing > 0) {
                blocks.makeListing(listing);
            }
        }
        if ((open.top.place & Place.PREFORMATTED) == 0) {
            breakProse();
        } else {
            codeLines.lineBreak();
        }
    }

    private void breakProse() {
        if (blocks.isOpen()
                && TexInText.continues(
                        outline.text.bytes,
                        outline.start[outline.blocks],
                        outline.text.size,
                        outline.page,
                        endTags.position,
                        endTags.end())) {
            blocks.separate(Gap.SPACE);
        } else {
            blocks.separate(blocks.gap >= Gap.LINE ? Gap.PARAGRAPH : Gap.LINE);
        }
    }

    /** The sign by which documentation links to a heading. Style sheets show it only under the pointer. */
    private boolean isPermalink(int from, int to) {
        if (allText
                || to - from > "&para;".length()
                || ((open.top.place & Place.HEADING) == 0 && open.depthOf(Tag.DT) == 0)) {
            return false;
        }
        return PERMALINKS.contains(attributes.decodeText(from, to));
    }
}
