package io.warcflow.pages.html;

import io.warcflow.pages.PageOptions;
import io.warcflow.pages.PageOptions.Feature;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the outline, as elements open and close and text comes. An element gets a node only when it holds text. */
final class Outliner {
    private static final int ALT = Attributes.keyOf("alt");
    private static final int SRC = Attributes.keyOf("src");
    private static final int OPEN = Attributes.keyOf("open");
    private static final int STYLES = Traits.BOLD | Traits.ITALIC | Traits.MONOSPACED;

    private static final int MENUS = Place.NAVIGATION | Place.FOOTER | Place.HEADER | Place.HIDDEN | Place.ARIA_HIDDEN;
    private static final int LONGEST_MENU_ENTRY = 60;
    private static final Set<String> PERMALINKS = Set.of("¶", "#", "§", "🔗", "\uF0C1");

    /** Bounds the styles and images that one outline holds. */
    private static final int MOST_INLINES = 1 << 17;

    private final Outline outline = new Outline();
    private final Characters characters = new Characters(outline.text);
    private final OpenElements open;
    private final Attributes attributes;
    private final Annotations annotations;
    private final Selectors skipped;
    private final Consumer<Outline> receiver;
    private final boolean allText;
    private final boolean notesStyles;
    private final boolean notesLinks;
    private final boolean notesImages;

    /** The gap that the next text must come after. */
    private int gap;

    private boolean inBlock;

    /** The depth of the innermost element that holds all of the open block, and the least depth since its last text. */
    private int blockDepth;

    private int leastDepth;

    /** The open elements down to this depth have nodes; -1 if not even the root has. */
    private int withNodes;

    // As they were when the open block began.
    private int nodesBefore;
    private int withNodesBefore;

    /** An element has just ended, with no text since; and another has begun after it. */
    private boolean ended;

    private boolean adjoins;

    private int elements;
    private int images;
    private int bold;
    private int italic;
    private int monospaced;
    private int links;
    private @Nullable String link;

    Outliner(
            OpenElements open,
            Attributes attributes,
            Annotations annotations,
            PageOptions options,
            Consumer<Outline> receiver) {
        this.open = open;
        this.attributes = attributes;
        this.annotations = annotations;
        this.receiver = receiver;
        this.skipped = Selectors.parse(options.skip());
        this.allText = options.has(Feature.ALL_TEXT);
        this.notesStyles = options.has(Feature.MARKDOWN);
        this.notesLinks = options.has(Feature.LINK_ADDRESSES);
        this.notesImages = options.has(Feature.ALT_TEXTS);
    }

    void begin(byte[] page) {
        outline.clear();
        outline.page = page;
        gap = Gap.PARAGRAPH;
        inBlock = ended = adjoins = false;
        withNodes = -1;
        elements = images = bold = italic = monospaced = links = 0;
        link = null;
        open.top.place = 0;
        open.top.matched = open.top.matchedAbove = 0;
    }

    /** Hands on what there is, and goes on with an empty outline. */
    void flush() {
        endBlock();
        outline.title = annotations.title();
        outline.genres = annotations.genres;
        receiver.accept(outline);
        outline.clear();
        withNodes = -1;
    }

    /** The tags of the root are all taken for one element. Pages hide it only until they have loaded. */
    void root(Tag tag) {
        if (tag == Tag.BODY && open.depth == 0 && withNodes < 0) {
            readAttributes(open.top);
        }
        long matched = skipped.match(tag, attributes, open.at(0));
        open.at(0).matched |= matched;
        open.at(0).matchedAbove |= matched;
    }

    void open(Element element, Element parent) {
        elements++;
        adjoins |= ended;
        int place = parent.place | element.tag.place;
        if ((place & Place.DROPPED) == 0) {
            place |= readAttributes(element) | exclusion(element, parent);
            // A hidden block may be a tab or a folded answer, and the model decides. A hidden word is only clutter.
            if ((place & ~parent.place & Place.HIDDEN) != 0 && (allText || element.gap < Gap.CELL)) {
                place |= Place.DROPPED;
            }
        }
        element.place = place;
        if (element.tag == Tag.A) {
            annotations.link();
        }
        if ((place & Place.DROPPED) == 0) {
            Numbering.number(element, parent, open, attributes);
            style(element, 1);
            separate(element.gap, parent.place);
        }
    }

    /** Opens an element that has no tag, and so no attributes. */
    void openImplied(Element element, Element parent) {
        int count = attributes.count;
        attributes.count = 0;
        open(element, parent);
        attributes.count = count;
    }

    /** The element's style ends. */
    void end(Element element) {
        if ((element.place & Place.DROPPED) == 0) {
            style(element, -1);
        }
    }

    /** The innermost element leaves the stack. */
    void close(Element element) {
        int depth = open.depth - 1;
        if ((element.place & Place.DROPPED) == 0) {
            separate(element.gap, open.at(depth).place);
            ended |= withNodes > depth;
        }
        annotations.close(depth);
        withNodes = Math.min(withNodes, depth);
        leastDepth = Math.min(leastDepth, depth);
    }

    /** An element without content. */
    void empty(Tag tag) {
        int place = open.top.place;
        if ((place & Place.DROPPED) != 0) {
            return;
        }
        if (tag == Tag.BR && (place & Place.PREFORMATTED) != 0 && inBlock && gap < Gap.CELL) {
            outline.text.write('\n');
        } else if (tag == Tag.BR) {
            gap = gap >= Gap.LINE ? Gap.PARAGRAPH : Gap.LINE;
        } else if (tag == Tag.IMG) {
            images++;
            if (notesImages) {
                image();
            }
        } else {
            separate(tag.gap, place);
        }
    }

    void text(int from, int afterSpace, int to, int mode) {
        int place = open.top.place;
        if ((place & Place.DROPPED) != 0) {
            return;
        }
        boolean verbatim = (place & Place.PREFORMATTED) != 0;
        int first = verbatim ? from : afterSpace;
        if (first > from) {
            gap = Math.max(gap, Gap.SPACE);
        }
        if (first < to && !(links > 0 && isPermalink(first, to))) {
            append(first, to, verbatim ? mode | Characters.VERBATIM : mode);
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

    private void append(int from, int to, int mode) {
        Utf8Buffer text = outline.text;
        if (gap >= Gap.CELL || !inBlock || outline.inlines.size() >= MOST_INLINES) {
            beginBlock();
        } else if ((mode & Characters.VERBATIM) == 0
                && text.last() != ' '
                && (gap == Gap.SPACE || beginsAnotherLabel(from))) {
            text.write(' ');
        }
        int block = outline.blocks;
        int before = text.size;
        characters.append(outline.page, from, to, mode, outline.start[block]);
        int added = text.size - before;
        if (added == 0) {
            return;
        }
        if (!inBlock) {
            inBlock = true;
            outline.gap[block] = gap;
            blockDepth = leastDepth = open.depth;
        }
        blockDepth = Math.min(blockDepth, leastDepth);
        addNodes();
        outline.node[block] = open.at(blockDepth).node;
        outline.linked[block] += links > 0 ? added : 0;
        outline.bold[block] += bold > 0 ? added : 0;
        outline.italic[block] += italic > 0 ? added : 0;
        if (notesStyles || notesLinks) {
            noteRun(before);
        }
        annotations.text(text, before);
        gap = Gap.NONE;
        ended = adjoins = false;
        leastDepth = open.depth;
    }

    /** Style sheets part neighbours such as {@code <a>Home</a><a>News</a>}, which would else read as one word. */
    private boolean beginsAnotherLabel(int at) {
        int last = outline.text.last();
        int next = outline.page[at];
        boolean endsWord = (last >= 'a' && last <= 'z') || last == ':';
        return adjoins
                && monospaced == 0
                && open.top.tag != Tag.SUP
                && open.top.tag != Tag.SUB
                && ((next >= 'A' && next <= 'Z')
                        ? endsWord || last == '.' || (last >= '0' && last <= '9')
                        : endsWord && next >= '0' && next <= '9');
    }

    private void beginBlock() {
        endBlock();
        if (outline.blocks == Outline.MOST_BLOCKS
                || outline.nodes >= Outline.MOST_NODES
                || outline.inlines.size() >= MOST_INLINES) {
            flush();
        }
        outline.reserveBlock();
        int block = outline.blocks;
        outline.start[block] = outline.text.size;
        outline.linked[block] = outline.bold[block] = outline.italic[block] = 0;
        nodesBefore = outline.nodes;
        withNodesBefore = withNodes;
        outline.elementsBefore[block] = elements;
        outline.imagesBefore[block] = images;
    }

    /** Menus hold half of all blocks, and leaving them out here saves the model that half of its work. */
    private boolean isMenuEntry(int block) {
        int place = outline.place[outline.node[block]];
        int length = outline.text.size - outline.start[block];
        return !allText
                && (place & MENUS) != 0
                && (place & (Place.HEADING | Place.CELL)) == 0
                && length - outline.linked[block] <= 2
                && outline.linked[block] > 0
                && length < LONGEST_MENU_ENTRY;
    }

    private void dropBlock() {
        int block = outline.blocks;
        outline.text.size = outline.start[block];
        outline.inlines.dropFrom(block, outline.text.size);
        gap = Math.max(gap, outline.gap[block]);
        if (!notesImages) {
            outline.nodes = nodesBefore;
            withNodes = Math.min(withNodes, withNodesBefore);
        }
        inBlock = false;
    }

    private void endBlock() {
        if (inBlock && isMenuEntry(outline.blocks)) {
            dropBlock();
        } else if (inBlock) {
            Utf8Buffer text = outline.text;
            int start = outline.start[outline.blocks];
            while (text.size > start + 1 && Scan.isSpace(text.last())) {
                text.size--;
            }
            outline.inlines.dropRunsFrom(text.size);
            outline.start[++outline.blocks] = text.size;
            elements -= outline.elementsBefore[outline.blocks - 1];
            images -= outline.imagesBefore[outline.blocks - 1];
            inBlock = false;
        }
    }

    private void addNodes() {
        // One block of millions of inline elements needs no node for each: its own is among the first.
        while (withNodes < (outline.nodes < Outline.MOST_NODES ? open.depth : blockDepth)) {
            int parent = withNodes < 0 ? -1 : open.at(withNodes).node;
            Element element = open.at(++withNodes);
            element.node = outline.addNode(element, parent);
        }
    }

    /** Inside preformatted text, blocks are only lines. */
    private void separate(int wanted, int outerPlace) {
        if ((outerPlace & Place.PREFORMATTED) == 0) {
            gap = Math.max(gap, wanted);
        } else if (wanted >= Gap.LINE && inBlock && gap < Gap.CELL && outline.text.last() != '\n') {
            outline.text.write('\n');
        }
    }

    private void style(Element element, int change) {
        if ((element.traits & STYLES) != 0) {
            bold += (element.traits & Traits.BOLD) != 0 ? change : 0;
            italic += (element.traits & Traits.ITALIC) != 0 ? change : 0;
            monospaced += (element.traits & Traits.MONOSPACED) != 0 ? change : 0;
        } else if (element.tag == Tag.A && change > 0) {
            // An anchor without an address is no link. Its ordinal remembers which this one is.
            element.ordinal = attributes.find(Attributes.HREF) < 0 ? 0 : 1;
            links += element.ordinal;
            link = notesLinks && element.ordinal > 0 ? attributes.value(Attributes.HREF) : null;
        } else if (element.tag == Tag.A) {
            links -= element.ordinal;
            link = null;
        }
    }

    private void noteRun(int at) {
        int style = !notesStyles
                ? 0
                : monospaced > 0 ? Inlines.CODE : (bold > 0 ? Inlines.BOLD : 0) | (italic > 0 ? Inlines.ITALIC : 0);
        List<Inlines.Run> runs = outline.inlines.runs;
        Inlines.Run last = at == outline.start[outline.blocks] ? null : runs.get(runs.size() - 1);
        if (last == null || last.style() != style || !Objects.equals(last.link(), link)) {
            runs.add(new Inlines.Run(at, style, link));
        }
    }

    private void image() {
        String alternative = attributes.value(ALT);
        if (alternative.isEmpty()
                || (readAttributes(new Element()) & Place.HIDDEN) != 0
                || skipped.selects(skipped.match(Tag.IMG, attributes, open.top))) {
            return;
        }
        if (gap >= Gap.CELL || !inBlock || outline.inlines.size() >= MOST_INLINES) {
            beginBlock();
            blockDepth = open.depth;
        }
        addNodes();
        outline.inlines.images.add(new Inlines.Image(
                outline.blocks,
                inBlock ? outline.text.size : -1,
                open.at(Math.min(open.depth, withNodes)).node,
                gap,
                alternative,
                attributes.value(SRC)));
        gap = Math.max(gap, Gap.SPACE);
    }

    /** Whether the element is left out whatever the model says. */
    private int exclusion(Element element, Element parent) {
        boolean excluded = (element.traits & (allText ? Traits.INVISIBLE : Traits.INVISIBLE | Traits.FIELD)) != 0;
        if (!skipped.isEmpty()) {
            element.matched = skipped.match(element.name, attributes, parent);
            element.matchedAbove = parent.matchedAbove | element.matched;
            excluded |= skipped.selects(element.matched);
        }
        return excluded ? Place.DROPPED : element.tag == Tag.DIALOG && attributes.find(OPEN) < 0 ? Place.HIDDEN : 0;
    }

    /** Notes where the element's names stand, and returns what its attributes add to its place. */
    private int readAttributes(Element element) {
        element.classFrom = element.classTo = element.idFrom = element.idTo = element.roleFrom = element.roleTo = 0;
        int place = 0;
        // Backwards, since of two attributes with one name the first counts.
        for (int i = attributes.count - 1; i >= 0; i--) {
            int key = attributes.key[i];
            if (key == Attributes.CLASS) {
                element.classFrom = attributes.from[i];
                element.classTo = attributes.to[i];
            } else if (key == Attributes.ID) {
                element.idFrom = attributes.from[i];
                element.idTo = attributes.to[i];
            } else if (key == Attributes.ROLE || key == Attributes.ITEMPROP) {
                element.roleFrom = attributes.from[i];
                element.roleTo = attributes.to[i];
                place |= key == Attributes.ROLE ? placeOfRole(i) : 0;
                annotations.marked(i, open.depth);
            } else if (key == Attributes.REL) {
                annotations.marked(i, open.depth);
            } else if (key == Attributes.STYLE
                    ? attributes.hidesByStyle(i)
                    : key == Attributes.HIDDEN && !attributes.is(i, "until-found")) {
                place |= Place.HIDDEN;
            } else if (key == Attributes.ARIA_HIDDEN && attributes.is(i, "true")) {
                place |= Place.ARIA_HIDDEN;
            }
        }
        if (element.tag == Tag.TIME || element.tag == Tag.ABBR) {
            annotations.time();
        }
        return place;
    }

    private int placeOfRole(int index) {
        if (attributes.is(index, "navigation") || attributes.is(index, "menu")) {
            return Place.NAVIGATION;
        }
        return attributes.is(index, "main")
                ? Place.MAIN
                : attributes.is(index, "complementary")
                        ? Place.ASIDE
                        : attributes.is(index, "contentinfo")
                                ? Place.FOOTER
                                : attributes.is(index, "banner") ? Place.HEADER : 0;
    }
}
