package io.warcflow.pages.html;

import java.util.function.Consumer;

/** Cuts text into the outline's blocks, and hands on each full outline. An element gets a node only when it holds text. */
final class Blocks {
    private static final int MENUS = Place.NAVIGATION | Place.FOOTER | Place.HEADER | Place.HIDDEN | Place.ARIA_HIDDEN;
    private static final int LONGEST_MENU_ENTRY = 60;
    private static final int MOST_NODES_TAKEN_BACK = 32;
    private static final int LONGEST_ROW = 1024;

    /** Bounds the styles and images that one outline holds. */
    private static final int MOST_INLINES = 1 << 17;

    final Outline outline = new Outline();
    final LineNumbers lineNumbers = new LineNumbers(outline);
    final Superscripts superscripts = new Superscripts(outline, lineNumbers);

    private final Characters characters = new Characters(outline.text);
    private final OpenElements open;
    private final Annotations annotations;
    private final Styles styles;
    private final Consumer<Outline> receiver;
    private final boolean notesImages;
    private final boolean notesLanguages;

    /** The gap that the next text must come after. */
    int gap;

    /** How far the next text is indented, if it begins a block. */
    int indent;

    private boolean inBlock;

    /** Counts the blocks that have begun, also those that were taken back. */
    private int serial;

    /** The depth of the innermost element that holds all of the open block, and the least depth since its last text. */
    private int blockDepth;

    int leastDepth;

    /** The open elements down to this depth have nodes; -1 if not even the root has. */
    private int withNodes;

    // As they were when the open block began.
    private int nodesBefore;
    private int withNodesBefore;

    /** An element has just ended, with no text since; and another has begun after it. */
    private boolean ended;

    private boolean adjoins;

    private boolean keepsMenus;

    /** A menu entry has been left out; and a block has been handed on. */
    boolean droppedMenu;

    boolean wrote;

    private int elements;
    private int images;

    Blocks(
            OpenElements open,
            Annotations annotations,
            Styles styles,
            OutlineOptions options,
            Consumer<Outline> receiver) {
        this.open = open;
        this.annotations = annotations;
        annotations.noteIn(outline.pieces);
        this.styles = styles;
        this.receiver = receiver;
        this.notesImages = options.altTexts();
        this.notesLanguages = options.markdown();
    }

    void begin(byte[] page, boolean withMenus) {
        outline.clear();
        outline.page = page;
        lineNumbers.beginPage();
        gap = Gap.PARAGRAPH;
        inBlock = ended = adjoins = droppedMenu = wrote = false;
        withNodes = -1;
        elements = images = indent = 0;
        keepsMenus = withMenus;
    }

    /** Hands on what there is, and goes on with an empty outline. */
    void flush() {
        endBlock();
        outline.title = annotations.title();
        outline.genres = annotations.genres;
        wrote |= outline.blocks > 0;
        receiver.accept(outline);
        outline.clear();
        withNodes = -1;
    }

    boolean rootHasNode() {
        return withNodes >= 0;
    }

    /** Whether the next text would go on in the open block. */
    boolean isOpen() {
        return inBlock && gap < Gap.CELL;
    }

    /** The place of the last block, unless that has been ended or taken back; else 0. */
    int lastPlace() {
        return inBlock ? outline.place[outline.node[outline.blocks]] : 0;
    }

    /** Whether the innermost open element has text, and all of it lies in the last block. */
    boolean holdsAllOf(Element innermost) {
        return inBlock && withNodes >= open.depth && innermost.textBlock == serial;
    }

    /** The depth of the innermost element that is still open and holds all of the last block. */
    int sharedDepth() {
        return Math.min(blockDepth, leastDepth);
    }

    void opened() {
        elements++;
        adjoins |= ended;
    }

    /** The innermost element leaves the stack. */
    void closed(Element element, boolean shown) {
        int depth = element.depth - 1;
        if (withNodes > depth) {
            outline.spans.end(element);
            ended |= shown;
            withNodes = depth;
        }
        leastDepth = Math.min(leastDepth, depth);
    }

    void separate(int wanted) {
        gap = Math.max(gap, wanted);
        indent &= (wanted - Gap.CELL) >> 31;
    }

    /** The open block turns out to be a listing, which the element at this depth holds. */
    void makeListing(int depth) {
        int place = Place.PREFORMATTED | Place.BREAKS_AT_TAGS;
        open.at(depth).gap = outline.gap[outline.blocks] = Gap.PARAGRAPH;
        gap = Gap.NONE;
        outline.inlines.dropLiteralsAfter(outline.start[outline.blocks]);
        for (int level = depth; level <= open.depth; level++) {
            Element element = open.at(level);
            element.place |= place;
            if (level <= withNodes) {
                outline.place[element.node] |= place;
            }
        }
        noteLanguage();
        outline.text.size -= outline.text.last() == ' ' ? 1 : 0;
    }

    /** Adds text in a mode of {@link Characters}, and returns where it begins in the outline. */
    int append(byte[] source, int from, int to, int mode) {
        Utf8Buffer text = outline.text;
        if (gap >= Gap.CELL || !inBlock || outline.inlines.size >= MOST_INLINES) {
            beginBlock();
        } else if ((mode & Characters.VERBATIM) == 0
                && text.last() != ' '
                && (gap == Gap.SPACE || (adjoins && beginsAnotherLabel(source, from)))) {
            text.write(' ');
        } else if (text.size == superscripts.bareTo && !Superscripts.isRaisedOrLowered(open.top)) {
            superscripts.follow(source[from]);
        }
        int block = outline.blocks;
        int before = text.size;
        characters.append(source, from, to, mode, outline.start[block]);
        if (text.size == before) {
            return before;
        }
        int place = open.top.place;
        boolean begins = !inBlock;
        if (begins) {
            inBlock = true;
            outline.gap[block] = gap;
            outline.indent[block] = Math.min(indent, Indentation.DEEPEST);
            blockDepth = leastDepth = open.depth;
            if ((place & Place.PREFORMATTED) != 0) {
                noteLanguage();
            }
        }
        blockDepth = Math.min(blockDepth, leastDepth);
        addNodes(before);
        // Lines of code that are joined keep the first one's node, since what holds them all is not preformatted.
        if (begins || (place & Place.CODE_LINE) == 0) {
            outline.node[block] = open.at(blockDepth).node;
        }
        styles.apply(outline, before);
        annotations.text(before);
        gap = Gap.NONE;
        indent = 0;
        ended = adjoins = false;
        leastDepth = open.depth;
        return before;
    }

    private void noteLanguage() {
        String language = notesLanguages ? CodeLanguages.of(open, outline.page) : null;
        if (language != null) {
            outline.inlines.languages.put(outline.blocks, language);
        }
    }

    /** Takes back the last block's text from this place on. */
    void truncate(int at) {
        int block = outline.blocks;
        outline.text.size = at;
        outline.pieces.dropFrom(at);
        lineNumbers.forgetFrom(at);
        superscripts.forget();
        if (at == outline.start[block]) {
            outline.inlines.dropFrom(block, at);
            gap = Math.max(gap, outline.gap[block]);
            inBlock = false;
        } else {
            outline.inlines.dropRunsFrom(at);
        }
    }

    void countImage() {
        images++;
    }

    void addImage(String alternative, String source) {
        if (gap >= Gap.CELL || !inBlock || outline.inlines.size >= MOST_INLINES) {
            beginBlock();
            blockDepth = open.depth;
        }
        addNodes(outline.text.size);
        outline.inlines.add(new Inlines.Image(
                outline.blocks,
                inBlock ? outline.text.size : -1,
                open.at(Math.min(open.depth, withNodes)).node,
                gap,
                alternative,
                source,
                (open.top.place & Place.NOSCRIPT) != 0));
        gap = Math.max(gap, Gap.SPACE);
    }

    /** Style sheets part neighbours such as {@code <a>Home</a><a>News</a>} or two prices, which would else read as one. */
    private boolean beginsAnotherLabel(byte[] source, int at) {
        int last = outline.text.last();
        int next = source[at];
        boolean endsWord = (last >= 'a' && last <= 'z') || last == ':';
        return styles.monospaced == 0
                && open.top.tag != Tag.SUP
                && open.top.tag != Tag.SUB
                && ((next >= 'A' && next <= 'Z')
                        ? endsWord || last == '.' || Scan.isDigit(last)
                        : Scan.isDigit(next) ? endsWord : Scan.isDigit(last) && Prices.beginsAt(source, at));
    }

    private void beginBlock() {
        endBlock();
        if ((outline.blocks >= Outline.MOST_BLOCKS && !continuesRow())
                || outline.nodes >= Outline.MOST_NODES
                || outline.inlines.size >= MOST_INLINES) {
            flush();
        }
        outline.reserveBlock();
        int block = outline.blocks;
        outline.start[block] = outline.text.size;
        outline.linked[block] = outline.bold[block] = outline.italic[block] = 0;
        serial++;
        superscripts.forget();
        nodesBefore = outline.nodes;
        withNodesBefore = withNodes;
        outline.elementsBefore[block] = elements;
        outline.imagesBefore[block] = images;
    }

    /** An outline that is full still takes the rest of a row, which would else be written as two. */
    private boolean continuesRow() {
        return gap == Gap.CELL && outline.blocks < Outline.MOST_BLOCKS + LONGEST_ROW;
    }

    /** Menus hold half of all blocks, and leaving them out here saves the model that half of its work. */
    private boolean isMenuEntry(int block) {
        int place = outline.place[outline.node[block]];
        int length = outline.text.size - outline.start[block];
        return !keepsMenus
                && (place & MENUS) != 0
                && (place & (Place.HEADING | Place.CELL)) == 0
                && length - outline.linked[block] <= 2
                && outline.linked[block] > 0
                && length < LONGEST_MENU_ENTRY;
    }

    private void dropBlock() {
        truncate(outline.start[outline.blocks]);
        // Images point to nodes. And each entry of a menu that lies very deep must not add all its ancestors anew.
        if (!notesImages && outline.nodes - nodesBefore <= MOST_NODES_TAKEN_BACK) {
            outline.nodes = nodesBefore;
            withNodes = Math.min(withNodes, withNodesBefore);
        }
    }

    private void endBlock() {
        lineNumbers.endBlock();
        if (!inBlock) {
            return;
        }
        Utf8Buffer text = outline.text;
        int block = outline.blocks;
        int start = outline.start[block];
        if (text.size == start || isMenuEntry(block)) {
            outline.pieces.leaveOut();
            outline.spans.leaveOut(nodesBefore);
            droppedMenu = true;
            dropBlock();
            return;
        }
        while (text.size > start + 1 && Scan.isSpace(text.last())) {
            text.size--;
        }
        // Line numbers that were links have been taken out since they were counted.
        outline.linked[block] = Math.min(outline.linked[block], text.size - start);
        outline.inlines.dropRunsFrom(text.size);
        outline.start[++outline.blocks] = text.size;
        elements -= outline.elementsBefore[block];
        images -= outline.imagesBefore[block];
        inBlock = false;
    }

    /** Gives nodes to the open elements that have none, from the outermost inwards. */
    private void addNodes(int textFrom) {
        int level = withNodes;
        // One block of millions of inline elements needs no node for each: its own is among the first.
        while (level < (outline.nodes < Outline.MOST_NODES ? open.depth : blockDepth)) {
            Element element = open.at(++level);
            element.textFrom = textFrom;
            element.textBlock = serial;
            element.node = outline.addNode(element, level == 0 ? -1 : element.parent.node);
            outline.spans.begin(element);
        }
        withNodes = level;
    }
}
