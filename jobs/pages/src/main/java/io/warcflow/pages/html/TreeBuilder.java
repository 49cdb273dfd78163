package io.warcflow.pages.html;

import java.util.List;

/**
 * Decides which elements each tag opens and closes, by the HTML standard's rules for a body, and builds no tree.
 *
 * <p>It never moves what it has passed on. So stray text in a table stays in its place, where a browser puts it before
 * the table, and formatting that a block's end cut short does not begin again after it.
 */
final class TreeBuilder {
    private static final List<Tag> FIELDS =
            List.of(Tag.VIDEO, Tag.AUDIO, Tag.SELECT, Tag.DATALIST, Tag.OPTION, Tag.SVG);

    private final OpenElements open;
    private final Outliner outliner;
    private final Annotations annotations;
    private final EndTags endTags;

    TreeBuilder(OpenElements open, Outliner outliner, Annotations annotations, EndTags endTags) {
        this.endTags = endTags;
        this.open = open;
        this.outliner = outliner;
        this.annotations = annotations;
    }

    boolean isForeign() {
        return open.top.foreign;
    }

    void rawText(Tag tag, int from, int to) {
        annotations.rawText(tag, from, to);
        if (tag == Tag.SCRIPT) {
            outliner.script(from, to);
        } else {
            outliner.text.addRaw(from, to, tag.is(Traits.ESCAPABLE) ? Characters.REFERENCES : 0);
        }
    }

    /** Where to go on after the start tag at these places: after all of its element, if that is taken whole. */
    int after(int from, int afterTag) {
        int end = outliner.takeWhole(from, afterTag);
        if (end < 0) {
            return afterTag;
        }
        endInnermost();
        return end;
    }

    /** Opens an element for which no rule holds here, or returns false. */
    @SuppressWarnings("EnumOrdinal")
    boolean startPlain(Tag tag) {
        if (tag.is(open.top.watched) || open.depth >= OpenElements.DEEPEST) {
            return false;
        }
        outliner.open(open.push(tag, tag.ordinal(), tag.key));
        return true;
    }

    /** Returns whether raw text follows. */
    boolean start(Tag tag, long key, boolean selfClosing, boolean xhtml) {
        if (open.top.foreign && !tag.is(Traits.BREAKS_OUT)) {
            startForeign(tag, key, selfClosing);
            return false;
        }
        leaveForeign();
        if (!makeRoom(tag)) {
            return false;
        }
        if (tag.is(Traits.VOID)) {
            annotations.empty(tag);
            outliner.empty(tag);
            return false;
        }
        boolean foreign = tag == Tag.SVG || tag == Tag.MATH;
        open(push(tag, OpenElements.nameOf(tag, key), key), foreign);
        if (selfClosing && (xhtml || foreign)) {
            closeFrom(open.depth);
            return false;
        }
        return tag.is(Traits.RAW);
    }

    /** The innermost open element's tag. */
    Tag innermost() {
        return open.top.tag;
    }

    /** What {@link #end} comes to for the innermost element. */
    void endInnermost() {
        outliner.endAndClose(open.top);
        open.pop();
        if (open.top.ended) {
            closeFrom(open.depth);
        }
    }

    void end(Tag tag, long key) {
        int foreign = open.top.foreign || (open.top.traits & Traits.ISLAND) != 0
                ? open.depthOf(OpenElements.foreignName(key), key)
                : 0;
        if (foreign > 0 && foreign >= open.top.special()) {
            closeFrom(foreign);
            return;
        }
        int depth = open.depthOf(OpenElements.nameOf(tag, key), key);
        switch (tag) {
            case BR -> start(tag, key, false, false);
            case P -> {
                leaveForeign();
                if (!closeParagraph()) {
                    outliner.empty(tag);
                }
            }
            case LI -> closeWithin(depth, Math.max(open.top.scope(), innermost(Tag.UL, Tag.OL)));
            case H1, H2, H3, H4, H5, H6 ->
                closeWithin(
                        Math.max(
                                innermost(Tag.H1, Tag.H2),
                                Math.max(innermost(Tag.H3, Tag.H4), innermost(Tag.H5, Tag.H6))),
                        open.top.scope());
            case TABLE, CAPTION, THEAD, TBODY, TFOOT, TR, TD, TH ->
                closeWithin(depth, innermost(Tag.TABLE, Tag.TEMPLATE));
            case TEMPLATE -> closeWithin(depth, 0);
            case SVG, MATH -> closeWithin(depth, (open.top.traits & Traits.ISLAND) != 0 ? 0 : open.top.special());
            case FORM -> {
                closeParagraph();
                endAlone(depth, open.depth);
            }
            default -> {
                if (tag.is(Traits.FORMATTING)) {
                    endAlone(depth, open.top.special());
                } else {
                    closeWithin(
                            depth,
                            tag.is(Traits.SPECIAL) && tag != Tag.NOSCRIPT ? open.top.scope() : open.top.special());
                }
            }
        }
    }

    void finish() {
        closeWithin(Math.min(open.depth, 1), 0);
    }

    /** Closes what a start tag implies the end of. Returns false if the tag is to be ignored. */
    private boolean makeRoom(Tag tag) {
        if (tag.is(Traits.TABULAR)) {
            return makeRoomInTable(tag);
        }
        switch (tag) {
            case HTML, HEAD, BODY -> {
                annotations.root();
                outliner.root(tag);
                return false;
            }
            case LI -> closeWithin(open.depthOf(Tag.LI), open.top.itemScope());
            case DD, DT -> closeWithin(innermost(Tag.DD, Tag.DT), open.top.itemScope());
            case A, NOBR -> endAlone(open.depthOf(tag), open.top.special());
            case BUTTON -> closeWithin(open.depthOf(tag), open.top.scope());
            case OPTION, OPTGROUP -> closeWithin(open.depthOf(Tag.OPTION), open.depth);
            case RT, RP, RB, RTC -> closeWithin(Math.max(open.depthOf(Tag.RB), innermost(Tag.RT, Tag.RP)), open.depth);
            case SELECT, INPUT, TEXTAREA -> {
                if (closeWithin(open.depthOf(Tag.SELECT), open.top.scope()) && tag == Tag.SELECT) {
                    return false;
                }
            }
            case TABLE -> closeWithin(open.depthOf(tag), open.top.scope());
            case FORM -> {
                // A form between a table's rows holds nothing.
                if (open.depthOf(tag) > 0 || open.at(open.top.scope()).tag == Tag.TABLE) {
                    return false;
                }
            }
            default -> {}
        }
        if (tag.is(Traits.CLOSES_P)) {
            if ((open.top.place & Place.DROPPED) != 0 && !outliner.takesAllText()) {
                closeEndlessFields();
            }
            closeParagraph();
            if (tag.place == Place.HEADING && open.top.tag.place == Place.HEADING) {
                closeFrom(open.depth);
            }
        }
        return true;
    }

    /** A player, a choice or a drawing whose end tag never comes ends at a block, or it would swallow the text after it. */
    private void closeEndlessFields() {
        for (Tag field : FIELDS) {
            int depth = open.depthOf(field);
            if (depth > open.depthOf(Tag.TEMPLATE) && !endTags.isToCome(field)) {
                closeFrom(depth);
            }
        }
    }

    private boolean makeRoomInTable(Tag tag) {
        int table = open.depthOf(Tag.TABLE);
        if (table <= open.depthOf(Tag.TEMPLATE)) {
            return false;
        }
        boolean cell = tag.place == Place.CELL;
        int parent = table;
        if (cell || tag == Tag.TR) {
            parent = Math.max(parent, Math.max(open.depthOf(Tag.TBODY), innermost(Tag.THEAD, Tag.TFOOT)));
        }
        int row = cell ? open.depthOf(Tag.TR) : 0;
        closeFrom(Math.max(parent, row) + 1);
        if (parent == table && (cell || tag == Tag.TR)) {
            imply(Tag.TBODY);
        }
        if (cell && row < parent) {
            imply(Tag.TR);
        }
        return true;
    }

    private void startForeign(Tag tag, long key, boolean selfClosing) {
        if (selfClosing) {
            return;
        }
        Element element = push(Tag.OTHER, OpenElements.foreignName(key), key);
        boolean island = tag.is(Traits.ISLAND) || tag == Tag.TITLE;
        if (island) {
            element.traits |= Traits.ISLAND | Traits.SCOPE | Traits.SPECIAL;
            element.limits = element.asLimits;
        }
        switch (tag) {
            case TITLE, DESC, METADATA, ANNOTATION, SCRIPT, STYLE -> element.traits |= Traits.INVISIBLE;
            case TEXT -> element.gap = Gap.SPACE;
            default -> {}
        }
        open(element, !island);
    }

    private void leaveForeign() {
        while (open.top.foreign) {
            closeFrom(open.depth);
        }
    }

    private boolean closeParagraph() {
        return closeWithin(open.depthOf(Tag.P), Math.max(open.top.scope(), open.depthOf(Tag.BUTTON)));
    }

    /** Ends an element, but not the elements from depth {@code kept} outwards that are open inside it. */
    private void endAlone(int depth, int kept) {
        if (depth > open.top.scope() && !closeWithin(depth, kept)) {
            outliner.end(open.at(depth));
            open.end(open.at(depth));
            closeFrom(kept + 1);
        }
    }

    /** Closes the element at this depth, if there is one and it is not outside {@code limit}. */
    private boolean closeWithin(int depth, int limit) {
        boolean found = depth > 0 && depth >= limit;
        if (found) {
            closeFrom(depth);
        }
        return found;
    }

    private void closeFrom(int depth) {
        while (open.depth >= depth || open.top.ended) {
            if (!open.top.ended) {
                outliner.end(open.top);
            }
            outliner.close(open.top);
            open.pop();
        }
    }

    private void imply(Tag tag) {
        outliner.openImplied(open.push(tag, OpenElements.nameOf(tag, 0), tag.key));
    }

    private Element push(Tag tag, int name, long key) {
        if (open.depth >= OpenElements.DEEPEST) {
            closeFrom(OpenElements.DEEPEST);
        }
        return open.push(tag, name, key);
    }

    private void open(Element element, boolean foreign) {
        element.foreign = foreign;
        element.watched |= foreign ? Traits.ANY : 0;
        outliner.openByRules(element);
    }

    private int innermost(Tag one, Tag other) {
        return Math.max(open.depthOf(one), open.depthOf(other));
    }
}
