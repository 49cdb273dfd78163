package io.warcflow.pages.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warcflow.pages.html.Formulas.Formula;
import java.util.function.Consumer;

/** Decides what each element adds to the outline, as the tree builder meets it. */
final class Outliner {
    private static final long ALT = Names.keyOf("alt");
    private static final long SRC = Names.keyOf("src");

    /** Where an image that loads late has its address. Its {@code src} is then a placeholder. */
    private static final long LAZY_SRC = Names.keyOf("data-src");

    final PageText text;

    private final OpenElements open;
    private final Attributes attributes;
    private final Annotations annotations;
    private final EndTags endTags;
    private final Placement placement;
    private final Numbering numbering;
    private final Styles styles;
    private final Blocks blocks;
    private final Outline outline;
    private final CodeMarkup codeMarkup;
    private final CodeLines codeLines;
    private final Formulas formulas;
    private final Shortcuts shortcuts;
    private final boolean allText;
    private final boolean collectsLinks;
    private final boolean notesImages;
    private final boolean notesLanguages;

    /** The element that was opened last is a formula. */
    private boolean atFormula;

    /** Or nothing in it is wanted, and it ends at this place; else -1. */
    private int unwantedUntil;

    private boolean lenient;

    /** A block has been left out that a lenient reading would take. */
    private boolean passedOver;

    Outliner(
            OpenElements open,
            Attributes attributes,
            Annotations annotations,
            EndTags endTags,
            OutlineOptions options,
            Consumer<Outline> receiver) {
        this.open = open;
        this.attributes = attributes;
        this.annotations = annotations;
        this.endTags = endTags;
        this.placement = new Placement(open, attributes, annotations, endTags, options);
        this.numbering = new Numbering(open, attributes, endTags);
        this.styles = new Styles(attributes, options);
        this.blocks = new Blocks(open, annotations, styles, options, receiver);
        this.outline = blocks.outline;
        this.codeMarkup = new CodeMarkup(open, attributes, endTags);
        this.codeLines = new CodeLines(blocks, open);
        this.text = new PageText(open, attributes, endTags, blocks, styles, codeMarkup, codeLines, options.allText());
        this.formulas = new Formulas(attributes, endTags);
        this.shortcuts = new Shortcuts(attributes, endTags);
        this.collectsLinks = options.outlinks();
        this.allText = options.allText();
        this.notesImages = options.altTexts();
        this.notesLanguages = options.markdown();
    }

    /** A lenient reading leaves menu entries and hidden words to the model. */
    void begin(byte[] page, boolean lenient) {
        blocks.begin(page, allText || lenient);
        styles.clear();
        numbering.beginPage();
        placement.begin(lenient);
        shortcuts.beginPage();
        this.lenient = lenient;
        passedOver = atFormula = false;
        unwantedUntil = -1;
    }

    /** All text is what a browser shows, so broken markup is then mended no further than a browser does. */
    boolean takesAllText() {
        return allText;
    }

    /** Whether the page has given no text, though a lenient reading might find some. */
    boolean leftAllOut() {
        return (passedOver || blocks.droppedMenu) && !blocks.wrote && !allText;
    }

    /** Whether one of the user's selectors has matched. */
    boolean hasSkipped() {
        return placement.hasSkipped;
    }

    void flush() {
        blocks.flush();
    }

    /** The tags of the root are all taken for one element. Pages hide it only until they have loaded. */
    void root(Tag tag) {
        placement.root(tag, blocks.rootHasNode());
    }

    /** Opens an element whose tag has no rule. Most often its attributes and its place have none either. */
    void open(Element element) {
        Element parent = element.parent;
        if ((parent.place & (Place.DROPPED | Place.PREFORMATTED)) != 0 || parent.telling) {
            openByRules(element);
            return;
        }
        blocks.opened();
        if (!placement.readNames(element)) {
            applyRules(element, parent);
            return;
        }
        begin(element, false);
        element.place = parent.place | element.tag.place;
        blocks.separate(element.gap);
        if ((element.traits & Traits.LINK) != 0) {
            styles.beginLink(element, noteLink(element));
        } else {
            styles.begin(element);
        }
    }

    private static void begin(Element element, boolean ruled) {
        element.ruled = ruled;
        element.node = -1;
        // Until it has text, it must not look as short as a footnote's number.
        element.textFrom = -Superscripts.LONGEST_BARE_FOOTNOTE - 1;
        element.ordinal = 0;
    }

    /** Notes where a link leads, and returns its address. */
    private long noteLink(Element element) {
        long href = attributes.find(Attributes.HREF);
        annotations.link(href);
        long noted = href >= 0 && (element.place & (Place.NAVIGATION | Place.DROPPED)) == 0 ? href : 0;
        element.hrefFrom = Attributes.from(noted);
        element.hrefTo = Attributes.to(noted);
        return href;
    }

    /** Opens any element. */
    void openByRules(Element element) {
        if ((element.parent.place & Place.DROPPED) == 0) {
            blocks.opened();
            placement.readNames(element);
        }
        applyRules(element, element.parent);
    }

    /** An element must be sent here for a new rule to reach it: by {@link Traits#RULED}, or in {@link #open}. */
    private void applyRules(Element element, Element parent) {
        begin(element, true);
        int place = placement.of(element, parent);
        element.place = place;
        long href = element.tag == Tag.A ? noteLink(element) : Attributes.NONE;
        if ((place & Place.DROPPED) == 0
                && (place != parent.place || element.tag == Tag.UL)
                && isOnlyAMenu(element, parent)) {
            blocks.separate(element.gap);
            place |= Place.DROPPED;
        }
        if ((place & Place.DROPPED) != 0) {
            element.place = place;
            passedOver |= (place & Place.HIDDEN) != 0 && element.gap >= Gap.CELL;
            // One that closes itself has no end tag to look for.
            if ((element.tag == Tag.SVG || element.tag == Tag.SELECT)
                    && !collectsLinks
                    && outline.page[endTags.position - 2] != '/') {
                unwantedUntil = shortcuts.endOf(element, 0);
            }
            return;
        }
        // Most that come this far have only a role or a rel, or are in a listing.
        if ((element.traits & (Traits.RULED | Traits.TABULAR | Traits.NUMBERED)) != 0
                || element.telling
                || parent.telling
                || element.style != 0) {
            place = codeMarkup.placeOf(element, parent, place);
            element.place = place;
            atFormula = formulas.is(element);
            numbering.number(element, parent);
            // A link in it may make it a footnote.
            element.watched |= Superscripts.isRaisedOrLowered(element) ? Traits.ANY : 0;
        }
        if (element.tag == Tag.A) {
            styles.beginLink(element, href);
        } else {
            styles.begin(element);
        }
        if (notesLanguages) {
            element.language = CodeLanguages.stated(element.tag, attributes);
        }
        if ((place & Place.PREFORMATTED) == 0) {
            blocks.separate(element.gap);
        } else {
            codeLines.open(element, parent);
        }
    }

    /** Opens an element that has no tag, and so no attributes. */
    void openImplied(Element element) {
        long present = attributes.present;
        int classFrom = attributes.classFrom;
        int classTo = attributes.classTo;
        attributes.present = attributes.classFrom = attributes.classTo = 0;
        openByRules(element);
        attributes.present = present;
        attributes.classFrom = classFrom;
        attributes.classTo = classTo;
    }

    /** The element's style ends. */
    void end(Element element) {
        if ((element.place & Place.DROPPED) == 0) {
            styles.end(element);
        }
    }

    /** Both {@link #end} and {@link #close}, with a short way for an element that no rule is about. */
    void endAndClose(Element element) {
        if (element.ruled
                || (element.place & Place.PREFORMATTED) != 0
                || outline.text.size - element.textFrom <= Superscripts.LONGEST_BARE_FOOTNOTE) {
            end(element);
            close(element);
        } else {
            styles.end(element);
            blocks.separate(element.gap);
            annotations.close(element.depth - 1);
            blocks.closed(element, true);
        }
    }

    /** The innermost element leaves the stack. */
    void close(Element element) {
        boolean shown = (element.place & Place.DROPPED) == 0;
        atFormula = false;
        unwantedUntil = -1;
        if (shown) {
            Element parent = element.parent;
            if ((element.tag == Tag.A || element.tag == Tag.SPAN) && blocks.holdsAllOf(element)) {
                blocks.superscripts.endInline(element, parent);
            }
            if (Superscripts.isRaisedOrLowered(element)
                    && blocks.holdsAllOf(element)
                    && blocks.superscripts.end(element, parent)) {
                blocks.separate(Gap.SPACE);
            }
            if ((element.place & Place.PREFORMATTED) == 0) {
                blocks.separate(element.gap);
            } else {
                codeLines.close(element, parent);
            }
        }
        annotations.close(element.depth - 1);
        blocks.closed(element, shown);
    }

    /** An element without content. */
    void empty(Tag tag) {
        int place = open.top.place;
        if ((place & Place.DROPPED) != 0) {
            return;
        }
        if (tag == Tag.BR) {
            text.lineBreak();
        } else if (tag == Tag.IMG) {
            image();
        } else if ((place & Place.PREFORMATTED) == 0) {
            blocks.separate(tag.gap);
        } else if (tag.gap >= Gap.LINE) {
            codeLines.endLine();
        }
    }

    /** The content of a script, which is the innermost open element. */
    void script(int from, int to) {
        if ((open.at(open.depth - 1).place & Place.DROPPED) == 0) {
            Formula formula = formulas.script(from, to);
            if (formula != null) {
                // It is written as its parent's text.
                open.top.place &= ~Place.DROPPED;
                write(formula);
            }
        }
    }

    /** Takes the whole element whose start tag stands at these places, if it can. Returns where that ends, or -1. */
    int takeWhole(int from, int afterTag) {
        return atFormula ? takeFormula(from, afterTag) : unwantedUntil;
    }

    private int takeFormula(int from, int afterTag) {
        atFormula = false;
        Formula formula = formulas.element(from, afterTag);
        if (formula == null) {
            return -1;
        }
        write(formula);
        return formula.end();
    }

    /** Such a menu is left out of the main text. It is still read if its links are wanted. */
    private boolean isOnlyAMenu(Element element, Element parent) {
        int end = allText || lenient || element.gap != Gap.PARAGRAPH
                ? -1
                : shortcuts.endOfMenu(element, element.place & ~parent.place);
        unwantedUntil = collectsLinks ? -1 : end;
        passedOver |= end >= 0;
        return end >= 0;
    }

    private void image() {
        Formula formula = formulas.image();
        if (formula != null && !formula.tex().isEmpty() && placement.showsImage()) {
            write(formula);
            return;
        }
        blocks.countImage();
        String alternative = notesImages ? attributes.value(ALT) : "";
        if (!alternative.isEmpty() && placement.showsImage()) {
            blocks.addImage(alternative, attributes.value(attributes.find(LAZY_SRC) >= 0 ? LAZY_SRC : SRC));
        }
    }

    private void write(Formula formula) {
        if (formula.tex().isEmpty()) {
            return;
        }
        String delimiter = formula.displayed() ? "$$" : "$";
        byte[] tex = (delimiter + formula.tex() + delimiter).getBytes(UTF_8);
        if (formula.displayed() || outline.text.last() == '$') {
            blocks.separate(Gap.SPACE);
        }
        int from = blocks.append(tex, 0, tex.length, 0);
        if ((open.top.place & Place.PREFORMATTED) == 0
                && styles.monospaced == 0
                && outline.text.size - from > 2 * delimiter.length()) {
            outline.inlines.add(new Inlines.Literal(from, outline.text.size, true));
        }
        blocks.separate(formula.displayed() ? Gap.SPACE : Gap.NONE);
    }
}
