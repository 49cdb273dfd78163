package io.warcflow.pages.html;

import static io.warcflow.pages.html.Traits.BLOCK;
import static io.warcflow.pages.html.Traits.BOLD;
import static io.warcflow.pages.html.Traits.BREAKS_OUT;
import static io.warcflow.pages.html.Traits.CLOSES_P;
import static io.warcflow.pages.html.Traits.CONTENT;
import static io.warcflow.pages.html.Traits.ENDS_AT_BLOCK;
import static io.warcflow.pages.html.Traits.ESCAPABLE;
import static io.warcflow.pages.html.Traits.FIELD;
import static io.warcflow.pages.html.Traits.FORMATTING;
import static io.warcflow.pages.html.Traits.INVISIBLE;
import static io.warcflow.pages.html.Traits.ISLAND;
import static io.warcflow.pages.html.Traits.ITALIC;
import static io.warcflow.pages.html.Traits.ITEM;
import static io.warcflow.pages.html.Traits.MONOSPACED;
import static io.warcflow.pages.html.Traits.NUMBERED;
import static io.warcflow.pages.html.Traits.NUMBERS;
import static io.warcflow.pages.html.Traits.PASSES_ITEMS;
import static io.warcflow.pages.html.Traits.RAW;
import static io.warcflow.pages.html.Traits.RULED;
import static io.warcflow.pages.html.Traits.SCOPE;
import static io.warcflow.pages.html.Traits.SPECIAL;
import static io.warcflow.pages.html.Traits.STRUCK;
import static io.warcflow.pages.html.Traits.TABULAR;
import static io.warcflow.pages.html.Traits.TITLING;
import static io.warcflow.pages.html.Traits.VOID;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;

/** The elements that the parser or the renderer must know. Any other is inline, and has no rules of its own. */
public enum Tag {
    HTML(SCOPE | SPECIAL | RULED),
    HEAD(BREAKS_OUT | RULED),
    BODY(BREAKS_OUT | RULED),
    META(VOID | BREAKS_OUT),
    LINK(VOID),
    BASE(VOID),
    TITLE(RAW | ESCAPABLE | INVISIBLE),
    SCRIPT(RAW | INVISIBLE | CONTENT),
    STYLE(RAW | INVISIBLE),
    IFRAME(RAW | INVISIBLE),
    NOEMBED(RAW | INVISIBLE),
    NOFRAMES(RAW | INVISIBLE),
    TEMPLATE(SCOPE | SPECIAL | INVISIBLE),
    DATALIST(INVISIBLE | ENDS_AT_BLOCK),
    RP(INVISIBLE),
    RT(INVISIBLE),
    RTC(INVISIBLE),
    RB(RULED),
    RUBY(BREAKS_OUT),
    NOSCRIPT(SPECIAL, Gap.NONE, Place.NOSCRIPT),

    P(BLOCK | BREAKS_OUT | PASSES_ITEMS | ENDS_AT_BLOCK, Gap.PARAGRAPH, Place.PARAGRAPH),
    DIV(BLOCK | BREAKS_OUT | PASSES_ITEMS, Gap.PARAGRAPH, 0),
    H1(TITLING | CONTENT, Gap.PARAGRAPH, Place.HEADING),
    H2(TITLING, Gap.PARAGRAPH, Place.HEADING),
    H3(TITLING, Gap.PARAGRAPH, Place.HEADING),
    H4(TITLING, Gap.PARAGRAPH, Place.HEADING),
    H5(TITLING, Gap.PARAGRAPH, Place.HEADING),
    H6(TITLING, Gap.PARAGRAPH, Place.HEADING),
    MAIN(BLOCK | CONTENT, Gap.PARAGRAPH, Place.MAIN),
    ARTICLE(BLOCK | CONTENT, Gap.PARAGRAPH, Place.ARTICLE),
    SECTION(BLOCK, Gap.PARAGRAPH, 0),
    NAV(BLOCK | RULED, Gap.PARAGRAPH, Place.NAVIGATION),
    ASIDE(BLOCK | RULED, Gap.PARAGRAPH, Place.ASIDE),
    HEADER(BLOCK | RULED, Gap.PARAGRAPH, Place.HEADER),
    FOOTER(BLOCK | RULED, Gap.PARAGRAPH, Place.FOOTER),
    HGROUP(BLOCK, Gap.PARAGRAPH, 0),
    SEARCH(BLOCK, Gap.PARAGRAPH, Place.FORM),
    ADDRESS(BLOCK | PASSES_ITEMS, Gap.PARAGRAPH, 0),
    CENTER(BLOCK | BREAKS_OUT, Gap.PARAGRAPH, 0),
    BLOCKQUOTE(BLOCK | BREAKS_OUT, Gap.PARAGRAPH, Place.QUOTE),
    FIGURE(BLOCK, Gap.PARAGRAPH, Place.FIGURE),
    FIGCAPTION(BLOCK, Gap.LINE, Place.FIGURE),
    DETAILS(BLOCK, Gap.PARAGRAPH, 0),
    SUMMARY(BLOCK, Gap.LINE, 0),
    DIALOG(BLOCK | RULED, Gap.PARAGRAPH, 0),
    HR(VOID | CLOSES_P | BREAKS_OUT, Gap.PARAGRAPH, 0),
    PRE(BLOCK | BREAKS_OUT | CONTENT | RULED, Gap.PARAGRAPH, Place.PREFORMATTED),
    LISTING(BLOCK | BREAKS_OUT | RULED, Gap.PARAGRAPH, Place.PREFORMATTED),
    XMP(BLOCK | RAW, Gap.PARAGRAPH, Place.PREFORMATTED),
    PLAINTEXT(BLOCK | RAW, Gap.PARAGRAPH, Place.PREFORMATTED),

    UL(BLOCK | BREAKS_OUT | RULED, Gap.PARAGRAPH, 0),
    OL(BLOCK | BREAKS_OUT | RULED | NUMBERS, Gap.PARAGRAPH, 0),
    MENU(BLOCK | BREAKS_OUT, Gap.PARAGRAPH, 0),
    DIR(BLOCK, Gap.PARAGRAPH, 0),
    LI(BLOCK | BREAKS_OUT | ITEM | NUMBERED, Gap.LINE, Place.ITEM),
    DL(BLOCK | BREAKS_OUT, Gap.PARAGRAPH, 0),
    DT(BLOCK | BREAKS_OUT | RULED, Gap.LINE, 0),
    DD(BLOCK | BREAKS_OUT | RULED, Gap.LINE, 0),

    TABLE(BLOCK | SCOPE | BREAKS_OUT | CONTENT | RULED, Gap.PARAGRAPH, 0),
    CAPTION(SCOPE | SPECIAL | TABULAR, Gap.LINE, 0),
    COLGROUP(VOID | TABULAR),
    COL(VOID | TABULAR),
    THEAD(SPECIAL | TABULAR),
    TBODY(SPECIAL | TABULAR),
    TFOOT(SPECIAL | TABULAR),
    TR(SPECIAL | TABULAR, Gap.LINE, 0),
    TD(SCOPE | SPECIAL | TABULAR | CONTENT, Gap.CELL, Place.CELL),
    TH(SCOPE | SPECIAL | TABULAR, Gap.CELL, Place.CELL),

    FORM(BLOCK | RULED, Gap.PARAGRAPH, Place.FORM),
    FIELDSET(BLOCK, Gap.PARAGRAPH, 0),
    LEGEND(0, Gap.LINE, 0),
    LABEL(0, Gap.SPACE, Place.CONTROL),
    BUTTON(SPECIAL | RULED, Gap.SPACE, Place.CONTROL),
    INPUT(VOID, Gap.SPACE, 0),
    SELECT(SPECIAL | FIELD, Gap.SPACE, 0),
    OPTGROUP(RULED),
    OPTION(FIELD, Gap.LINE, 0),
    TEXTAREA(RAW | ESCAPABLE | FIELD | CONTENT, Gap.LINE, 0),

    A(FORMATTING | Traits.LINK),
    B(FORMATTING | BREAKS_OUT | BOLD),
    STRONG(FORMATTING | BREAKS_OUT | BOLD),
    I(FORMATTING | BREAKS_OUT | ITALIC),
    EM(FORMATTING | BREAKS_OUT | ITALIC),
    CODE(FORMATTING | BREAKS_OUT | MONOSPACED | RULED),
    TT(FORMATTING | BREAKS_OUT | MONOSPACED),
    KBD(MONOSPACED),
    U(FORMATTING | BREAKS_OUT),
    S(FORMATTING | BREAKS_OUT | STRUCK),
    STRIKE(FORMATTING | BREAKS_OUT | STRUCK),
    DEL(STRUCK),
    BIG(FORMATTING | BREAKS_OUT),
    SMALL(FORMATTING | BREAKS_OUT),
    FONT(FORMATTING),
    NOBR(FORMATTING | BREAKS_OUT | RULED),
    SPAN(BREAKS_OUT),
    SUB(BREAKS_OUT | RULED),
    SUP(BREAKS_OUT | RULED),
    VAR(BREAKS_OUT),
    TIME(RULED),
    CITE(0),
    ABBR(RULED),

    BR(VOID | BREAKS_OUT),
    WBR(VOID),
    IMG(VOID | BREAKS_OUT),
    IMAGE(VOID),
    EMBED(VOID | BREAKS_OUT),
    AREA(VOID),
    SOURCE(VOID),
    TRACK(VOID),
    PARAM(VOID),
    FRAME(VOID),
    KEYGEN(VOID),
    BASEFONT(VOID),
    BGSOUND(VOID),
    OBJECT(SCOPE | SPECIAL),
    APPLET(SCOPE | SPECIAL),
    MARQUEE(SCOPE | SPECIAL),
    VIDEO(FIELD),
    AUDIO(FIELD),

    SVG(FIELD, Gap.SPACE, 0),
    MATH(RULED),
    TEXT(0),
    FOREIGNOBJECT(ISLAND),
    DESC(ISLAND),
    METADATA(0),
    ANNOTATION(0),
    MI(ISLAND),
    MO(ISLAND),
    MN(ISLAND),
    MS(ISLAND),
    MTEXT(ISLAND),

    OTHER(RULED);

    private static final int SLOTS = 1024;
    private static final Tag[] TAGS = new Tag[SLOTS];

    static {
        Arrays.fill(TAGS, OTHER);
        // These get their own slots first, and so are found at once.
        Stream.concat(Stream.of(DIV, A, SPAN, LI, P), Arrays.stream(values()))
                .forEach(tag -> TAGS[slotOf(tag.key)] = tag);
    }

    final int length = name().length();
    final long key = Names.keyOf(name());

    /** The first eight bytes of the name in lower case and a {@code >}. */
    final long ending = Scan.eight(Scan.padded((name().toLowerCase(Locale.ROOT) + ">").getBytes(US_ASCII)), 0);

    /** A mask of those bytes. It is 0, so that they never match, for a longer name, the root and {@link #OTHER}. */
    final long endingMask =
            length < Long.BYTES && !name().matches("OTHER|HTML") ? -1L >>> (Byte.SIZE * (7 - length)) : 0;

    final int traits;

    // The traits of the start tags that have a rule inside this element, and of those that no longer have.
    final int watches;
    final int unwatches;

    /** Which of {@link Element#limits} it sets. */
    final long limits;

    final int gap;
    final int place;
    private final int headingLevel;

    /** Stands for the name in the model, which outlives any change to the order of these constants. */
    public final int word = name().hashCode();

    Tag(int traits) {
        this(traits, Gap.NONE, 0);
    }

    Tag(int traits, int gap, int place) {
        this.traits = traits | Traits.ANY;
        boolean stopsItems = is(SPECIAL) && !is(PASSES_ITEMS);
        this.watches = (traits & (Traits.LINK | ITEM | Traits.HEADING))
                | (is(ENDS_AT_BLOCK | FIELD) ? CLOSES_P : 0)
                | (is(NUMBERS) ? NUMBERED : 0);
        this.unwatches = stopsItems ? ITEM : 0;
        this.limits = Element.limitsOf(is(SCOPE), is(SPECIAL), stopsItems);
        this.gap = gap;
        this.place = place;
        this.headingLevel = place == Place.HEADING ? name().charAt(1) - '0' : 0;
    }

    boolean is(int trait) {
        return (traits & trait) != 0;
    }

    /** 1 to 6, or 0 for what is no heading. */
    public int headingLevel() {
        return headingLevel;
    }

    static Tag of(long key) {
        Tag tag = TAGS[firstSlotOf(key)];
        return tag.key == key ? tag : TAGS[slotOf(key)];
    }

    /** The slot of the tag with this key, or a free one. */
    private static int slotOf(long key) {
        int slot = firstSlotOf(key);
        while (TAGS[slot].key != key && TAGS[slot] != OTHER) {
            slot = (slot + 1) & (SLOTS - 1);
        }
        return slot;
    }

    private static int firstSlotOf(long key) {
        return (int) (key >>> 54);
    }
}
