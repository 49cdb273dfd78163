package io.warcflow.pages.content;

import io.warcflow.pages.html.Outline;
import io.warcflow.pages.html.Place;
import java.util.Arrays;

/** What the names of a page's elements, and their places, say that they are for. Of a word, the first six letters count. */
final class Roles {
    private static final int FURNITURE = 1;
    private static final int CONCEALED = 1 << 1;
    private static final int QUOTE = 1 << 2;
    private static final int COMMENTS = 1 << 3;

    /** What a browser with scripts does not show, or does not read out. */
    static final int HIDDEN_PLACES = Place.HIDDEN | Place.ARIA_HIDDEN | Place.NOSCRIPT;

    private static final int FURNITURE_PLACES =
            Place.NAVIGATION | Place.ASIDE | Place.HEADER | Place.FOOTER | Place.FORM | Place.CONTROL;

    private static final int SLOTS = 1024;
    private static final int[] WORDS = new int[SLOTS];
    private static final byte[] ROLES = new byte[SLOTS];

    static {
        define(
                FURNITURE,
                "share shares sharing sharer sharedaddy social related relatedposts recommended popular trending more "
                        + "promo teaser ad ads advert sponsor newsletter subscribe menu nav navbar navigation navbox "
                        + "breadcrumb pagination pager toc tags taglist categories meta byline author actions "
                        + "buttons toolbar tablist sidebar footer");
        define(
                CONCEALED,
                "mobile desktop tablet phone hidden hide none visible invisible only print sr cloned duplicate");
        define(QUOTE, "quote quoted blockquote chorus refrain");
        define(FURNITURE | COMMENTS, "comment kommentar comentario replies disqus");
    }

    private final Words words;
    private Outline outline = new Outline();

    // For each node that has been asked about, the nearest such node around it. Most never are, which saves 2% of the
    // time.
    private boolean[] known = {};
    private int[] furniture = {};
    private int[] concealed = {};
    private int[] quote = {};
    private int[] comments = {};

    /** For such a node, the roles of its own names, which a later node with the same names need not look up. */
    private byte[] ofNames = {};

    private int[] unknownAncestors = {};

    Roles(Words words) {
        this.words = words;
    }

    /** Begins an outline, whose words have been read. */
    void begin(Outline outline) {
        this.outline = outline;
        if (known.length < outline.nodes) {
            known = new boolean[2 * outline.nodes];
            ofNames = new byte[2 * outline.nodes];
            furniture = new int[2 * outline.nodes];
            concealed = new int[2 * outline.nodes];
            quote = new int[2 * outline.nodes];
            comments = new int[2 * outline.nodes];
            unknownAncestors = new int[2 * outline.nodes];
        }
        Arrays.fill(known, 0, outline.nodes, false);
        known[0] = true;
        ofNames[0] = (byte) rolesOf(0);
    }

    /** The nearest menu, share bar, box of teasers or the like that is this node or is around it; else the root. */
    int furniture(int node) {
        return furniture[resolve(node)];
    }

    /** Likewise, what is hidden, or is named as if a style sheet hid it on some screens. */
    int concealed(int node) {
        return concealed[resolve(node)];
    }

    int quote(int node) {
        return quote[resolve(node)];
    }

    int comments(int node) {
        return comments[resolve(node)];
    }

    private int resolve(int asked) {
        int count = 0;
        for (int node = asked; !known[node]; node = outline.parent[node]) {
            unknownAncestors[count++] = node;
        }
        while (count > 0) {
            int node = unknownAncestors[--count];
            int parent = outline.parent[node];
            int like = words.like[node];
            int named = known[like] ? ofNames[like] : rolesOf(like);
            ofNames[node] = (byte) named;
            int entered = outline.place[node] & ~outline.place[parent];
            furniture[node] = ((named & FURNITURE) | (entered & FURNITURE_PLACES)) != 0 ? node : furniture[parent];
            concealed[node] = ((named & CONCEALED) | (entered & HIDDEN_PLACES)) != 0 ? node : concealed[parent];
            quote[node] = ((named & QUOTE) | (entered & Place.QUOTE)) != 0 ? node : quote[parent];
            comments[node] = (named & COMMENTS) != 0 ? node : comments[parent];
            known[node] = true;
        }
        return asked;
    }

    private int rolesOf(int node) {
        int roles = 0;
        for (int at = words.start[node]; at < words.start[node + 1]; at++) {
            roles |= ROLES[slotOf(words.hashes[at])];
        }
        return roles;
    }

    private static void define(int role, String words) {
        Arrays.stream(words.split(" ")).mapToInt(WordCutter::ofName).forEach(word -> {
            int slot = slotOf(word);
            WORDS[slot] = word;
            ROLES[slot] |= (byte) role;
        });
    }

    /** The word's slot, or an empty one. */
    private static int slotOf(int word) {
        int slot = (word >>> 16) & (SLOTS - 1);
        while (WORDS[slot] != word && WORDS[slot] != 0) {
            slot = (slot + 1) & (SLOTS - 1);
        }
        return slot;
    }
}
