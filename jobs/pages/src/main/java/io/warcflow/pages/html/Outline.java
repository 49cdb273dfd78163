package io.warcflow.pages.html;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;

/**
 * A page as flat arrays: blocks of text, and the elements that hold them as nodes. A parent comes before its children,
 * and node 0 is the root. A longer page is handed on in turn as outlines of about {@link #MOST_BLOCKS} blocks.
 */
public final class Outline {
    static final int MOST_BLOCKS = 1 << 15;
    static final int MOST_NODES = 2 * OpenElements.DEEPEST;

    /** The page, for the names of the nodes. */
    public byte[] page = {};

    public String title = "";

    /** The page's {@link Genres}. */
    public int genres;

    /** The text of all blocks, one after the other. */
    public final Utf8Buffer text = new Utf8Buffer();

    public final Inlines inlines = new Inlines();

    public final Pieces pieces = new Pieces(this);

    public final Spans spans = new Spans(this);

    public final PostHeads posts = new PostHeads();

    public int blocks;

    /** Where each block begins in the text, and after the last one, where it ends. */
    public int[] start = new int[1025];

    /** The innermost node that holds all of a block. */
    public int[] node = new int[1024];

    /** The {@link Gap} before a block. */
    public int[] gap = new int[1024];

    /** By how many spaces the page indents a block that is not preformatted. */
    public int[] indent = new int[1024];

    // Bytes of a block's text that are in links, bold, and italic.
    public int[] linked = new int[1024];
    public int[] bold = new int[1024];
    public int[] italic = new int[1024];

    /** How many elements, and how many images, began since the block before had ended. */
    public int[] elementsBefore = new int[1024];

    public int[] imagesBefore = new int[1024];

    public int nodes;
    public int[] parent = new int[1024];
    public Tag[] tag = new Tag[1024];

    /** Each node's {@link Place}. */
    public int[] place = new int[1024];

    /** A list item's {@link ItemNumber}, or a cell's column. */
    public int[] ordinal = new int[1024];

    /** For each node, {@link #NAME_SPANS} pairs of places in the page: its class, its id, and its role or itemprop. */
    public int[] names = new int[1024 * 2 * NAME_SPANS];

    public static final int NAME_SPANS = 3;

    public int length(int block) {
        return start[block + 1] - start[block];
    }

    /** A stretch of the page's markup, a character for each byte. */
    public String source(int from, int to) {
        return to <= from ? "" : new String(page, from, to - from, ISO_8859_1);
    }

    void clear() {
        blocks = 0;
        nodes = 0;
        text.clear();
        inlines.clear();
        pieces.clear();
        spans.clear();
        posts.clear();
    }

    /** Makes room for block number {@code blocks}. */
    void reserveBlock() {
        if (blocks == node.length) {
            int size = 2 * blocks;
            start = Arrays.copyOf(start, size + 1);
            node = Arrays.copyOf(node, size);
            gap = Arrays.copyOf(gap, size);
            indent = Arrays.copyOf(indent, size);
            linked = Arrays.copyOf(linked, size);
            bold = Arrays.copyOf(bold, size);
            italic = Arrays.copyOf(italic, size);
            elementsBefore = Arrays.copyOf(elementsBefore, size);
            imagesBefore = Arrays.copyOf(imagesBefore, size);
        }
    }

    int addNode(Element element, int parentNode) {
        if (nodes == parent.length) {
            growNodes();
        }
        parent[nodes] = parentNode;
        tag[nodes] = element.tag;
        place[nodes] = element.place;
        ordinal[nodes] = element.ordinal;
        int at = nodes * 2 * NAME_SPANS;
        names[at] = element.classFrom;
        names[at + 1] = element.classTo;
        names[at + 2] = element.idFrom;
        names[at + 3] = element.idTo;
        names[at + 4] = element.roleFrom;
        names[at + 5] = element.roleTo;
        return nodes++;
    }

    private void growNodes() {
        int size = 2 * nodes;
        parent = Arrays.copyOf(parent, size);
        tag = Arrays.copyOf(tag, size);
        place = Arrays.copyOf(place, size);
        ordinal = Arrays.copyOf(ordinal, size);
        names = Arrays.copyOf(names, size * 2 * NAME_SPANS);
    }
}
