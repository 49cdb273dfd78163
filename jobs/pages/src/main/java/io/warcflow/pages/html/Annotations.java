package io.warcflow.pages.html;

import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks up what a page says beside its text: its title, its statements about itself, and its links. */
final class Annotations {
    private static final long LANG = Names.keyOf("lang");
    private static final long XML_LANG = Names.keyOf("xml:lang");
    private static final long TYPE = Names.keyOf("type");
    private static final long CONTENT = Names.keyOf("content");
    private static final long PUBDATE = Names.keyOf("pubdate");
    private static final long ALT = Names.keyOf("alt");
    private static final long DATETIME = Names.keyOf("datetime");
    private static final long[] META_KEYS = keysOf("name", "property", "itemprop", "http-equiv");
    private static final long[] DATES = keysOf("datetime", "content", "title");

    private final Attributes attributes;
    private final OpenElements open;
    private final boolean collectsLinks;

    private MetadataListener metadata = MetadataListener.NONE;
    private Addresses addresses = new Addresses(null);
    private @Nullable Pieces pieces;
    private @Nullable String title;

    int genres;

    /** The depth of the author's element while it is open, or 0. */
    private int authorDepth;

    /** The depth of the open comment or review, whose author and date are not the page's; or 0. */
    private int commentDepth;

    /** The depth of the open element with the date of publication, as long as it has shown no text; or 0. */
    private int dateDepth;

    private int dateFrom;
    private int dateTo;

    Annotations(Attributes attributes, OpenElements open, OutlineOptions options) {
        this.attributes = attributes;
        this.open = open;
        this.collectsLinks = options.outlinks();
    }

    void begin(MetadataListener pageMetadata, Addresses pageAddresses) {
        metadata = pageMetadata;
        addresses = pageAddresses;
        title = null;
        genres = 0;
        authorDepth = 0;
        commentDepth = 0;
        dateDepth = 0;
    }

    /** From now on, what may be part of a byline is noted here. */
    void noteIn(Pieces outlinePieces) {
        pieces = outlinePieces;
    }

    String title() {
        return title == null ? "" : title;
    }

    void root() {
        String language = attributes.value(attributes.find(LANG) >= 0 ? LANG : XML_LANG);
        if (!language.isEmpty()) {
            metadata.lang(language);
        }
    }

    void empty(Tag tag) {
        if (tag == Tag.META && commentDepth == 0) {
            for (long key : META_KEYS) {
                if (attributes.find(key) >= 0) {
                    meta(attributes.value(key).toLowerCase(Locale.ROOT));
                }
            }
        } else if (tag == Tag.BASE && attributes.find(Attributes.HREF) >= 0) {
            addresses.base(attributes.value(Attributes.HREF));
        } else if (tag == Tag.AREA) {
            link(attributes.find(Attributes.HREF));
        } else if (tag == Tag.IMG) {
            long alt = attributes.find(ALT);
            if (alt >= 0 && pieces != null) {
                pieces.alternativeText(Attributes.from(alt), Attributes.to(alt));
            }
        }
    }

    void rawText(Tag tag, int from, int to) {
        if (tag == Tag.TITLE && title == null && open.depthOf(Tag.TEMPLATE) == 0) {
            title = attributes.decodeText(from, to);
        } else if (tag == Tag.SCRIPT && attributes.is(attributes.find(TYPE), "application/ld+json")) {
            metadata.linkedData(attributes.page, from, to);
            genres |= Genres.inLinkedData(attributes.page, from, to);
        }
    }

    /** The tag that is being read is a link's, with this address or none. */
    void link(long href) {
        if (href >= 0 && pieces != null && (collectsLinks || mayHoldByline())) {
            pieces.link(Attributes.from(href), Attributes.to(href));
        }
        if (collectsLinks && href >= 0) {
            collectLink();
        }
    }

    private void collectLink() {
        if ((open.at(open.depthOf(Tag.TEMPLATE)).place & Place.DROPPED) == 0) {
            addresses.add(attributes.value(Attributes.HREF));
        }
    }

    /** An element at this depth has a {@code rel}, an {@code itemprop} or a {@code role}. */
    void marked(long value, int depth) {
        if (!mayHoldByline() || !mayMark(value)) {
            return;
        }
        if (attributes.hasWord(value, "comment") || attributes.hasWord(value, "review")) {
            commentDepth = depth;
        } else if (authorDepth == 0 && attributes.hasWord(value, "author")) {
            authorDepth = depth;
        } else if (attributes.hasWord(value, "datepublished") || attributes.hasWord(value, "datecreated")) {
            published();
        }
    }

    void time() {
        if (attributes.find(PUBDATE) >= 0 || attributes.hasWord(attributes.find(Attributes.CLASS), "published")) {
            published();
        } else if (attributes.find(DATETIME) >= 0) {
            date(attributes.find(DATETIME), 0);
        }
    }

    /** Text has been added to the outline from this place on. */
    void text(int from) {
        dateDepth = 0;
        if (pieces != null && mayHoldByline()) {
            boolean inHeadline = (open.top.place & Place.HEADING) != 0 && open.depthOf(Tag.H1) > 0;
            pieces.add(from, open.top.node, authorDepth > 0 ? Hints.MARKED_AUTHOR : 0, inHeadline);
        }
    }

    /** The stack has shrunk to this depth. */
    void close(int depth) {
        if ((commentDepth | authorDepth | dateDepth) != 0) {
            closeMarked(depth);
        }
    }

    private void closeMarked(int depth) {
        commentDepth = commentDepth > depth ? 0 : commentDepth;
        authorDepth = authorDepth > depth ? 0 : authorDepth;
        if (dateDepth > depth) {
            // It is hidden, or left for a script to fill, and so may have no place in the outline.
            dateDepth = 0;
            metadata.meta("date", () -> attributes.decodeText(dateFrom, dateTo));
        }
    }

    private void meta(String key) {
        if (key.equals("datepublished") && isListed()) {
            // It may be a teaser's, which only its place in the outline can tell.
            published();
        } else {
            metadata.meta(key, () -> attributes.value(CONTENT));
        }
        long content = key.equals("og:type") ? attributes.find(CONTENT) : Attributes.NONE;
        genres |= content < 0 ? 0 : Genres.named(attributes.page, Attributes.from(content), Attributes.to(content));
    }

    private void published() {
        long value = Attributes.NONE;
        for (int i = 0; value < 0 && i < DATES.length; i++) {
            value = attributes.find(DATES[i]);
        }
        date(value, Hints.MARKED_DATE);
        if (value >= 0 && commentDepth == 0 && !isListed()) {
            dateDepth = open.depth;
            dateFrom = Attributes.from(value);
            dateTo = Attributes.to(value);
        }
    }

    /** Whether any word of a value begins as one of the marks does. Nearly all are such as "noopener" or "menuitem". */
    private boolean mayMark(long value) {
        byte[] page = attributes.page;
        int to = Attributes.to(value);
        for (int at = Attributes.from(value); at < to; at++) {
            int initial = Scan.lower(page[at]);
            if (initial == 'a' || initial == 'c' || initial == 'd' || initial == 'r') {
                return true;
            }
            while (at < to && !Scan.isSpace(page[at])) {
                at++;
            }
        }
        return false;
    }

    private boolean mayHoldByline() {
        return commentDepth == 0 && open.depthOf(Tag.NAV) == 0;
    }

    /** Whether the element that is being opened stands in a sidebar or a list. */
    private boolean isListed() {
        return open.depthOf(Tag.ASIDE) > 0 || open.depthOf(Tag.LI) > 0;
    }

    /** The next text is a date, which this attribute states for machines, if there is one. */
    private void date(long value, int marks) {
        if (pieces != null && mayHoldByline()) {
            pieces.datetime(value < 0 ? 0 : Attributes.from(value), value < 0 ? 0 : Attributes.to(value), marks);
        }
    }

    private static long[] keysOf(String... names) {
        return Stream.of(names).mapToLong(Names::keyOf).toArray();
    }
}
