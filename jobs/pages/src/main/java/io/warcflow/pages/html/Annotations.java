package io.warcflow.pages.html;

import io.warcflow.pages.PageOptions;
import io.warcflow.pages.PageOptions.Feature;
import io.warcflow.pages.Statements;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks up what a page says beside its text: its title, its statements about itself, and its links. */
final class Annotations {
    private static final int LANG = Attributes.keyOf("lang");
    private static final int XML_LANG = Attributes.keyOf("xml:lang");
    private static final int TYPE = Attributes.keyOf("type");
    private static final int CONTENT = Attributes.keyOf("content");
    private static final int PUBDATE = Attributes.keyOf("pubdate");
    private static final int[] META_KEYS = keysOf("name", "property", "itemprop", "http-equiv");
    private static final int[] DATES = keysOf("datetime", "content", "title");

    /** An element that holds more is a biography, not a name. */
    private static final int LONGEST_AUTHOR = 200;

    private final Attributes attributes;
    private final OpenElements open;
    private final boolean collectsLinks;
    private final Utf8Buffer author = new Utf8Buffer();

    private Statements statements = new Statements();
    private Addresses addresses = new Addresses(null);
    private @Nullable String title;

    int genres;

    /** The depth of the author's element while it is open; 0 before, and -1 after. */
    private int authorDepth;

    /** The depth of the open comment or review, whose author and date are not the page's; or 0. */
    private int commentDepth;

    Annotations(Attributes attributes, OpenElements open, PageOptions options) {
        this.attributes = attributes;
        this.open = open;
        this.collectsLinks = options.has(Feature.OUTLINKS);
    }

    void begin(Statements pageStatements, Addresses pageAddresses) {
        statements = pageStatements;
        addresses = pageAddresses;
        title = null;
        genres = 0;
        authorDepth = 0;
        commentDepth = 0;
        author.clear();
    }

    String title() {
        return title == null ? "" : title;
    }

    void root() {
        String language = attributes.value(attributes.find(LANG) >= 0 ? LANG : XML_LANG);
        if (!language.isEmpty()) {
            statements.lang(language);
        }
    }

    void empty(Tag tag) {
        if (tag == Tag.META && commentDepth == 0) {
            for (int key : META_KEYS) {
                if (attributes.find(key) >= 0) {
                    meta(attributes.value(key).toLowerCase(Locale.ROOT));
                }
            }
        } else if (tag == Tag.BASE && attributes.find(Attributes.HREF) >= 0) {
            addresses.base(attributes.value(Attributes.HREF));
        } else if (tag == Tag.AREA) {
            link();
        }
    }

    void rawText(Tag tag, int from, int to) {
        if (tag == Tag.TITLE && title == null && open.depthOf(Tag.TEMPLATE) == 0) {
            title = attributes.decodeText(from, to);
        } else if (tag == Tag.SCRIPT && attributes.is(attributes.find(TYPE), "application/ld+json")) {
            statements.linkedData(attributes.page, from, to);
            genres |= Genres.inLinkedData(attributes.page, from, to);
        }
    }

    void link() {
        if (collectsLinks && attributes.find(Attributes.HREF) >= 0 && open.depthOf(Tag.TEMPLATE) == 0) {
            addresses.add(attributes.value(Attributes.HREF));
        }
    }

    /** An element at this depth has a {@code rel}, an {@code itemprop} or a {@code role}. */
    void marked(int index, int depth) {
        if (commentDepth > 0) {
            return;
        }
        if (attributes.hasWord(index, "comment") || attributes.hasWord(index, "review")) {
            commentDepth = depth;
        } else if (authorDepth == 0 && attributes.hasWord(index, "author")) {
            authorDepth = depth;
        } else if (attributes.hasWord(index, "datepublished")) {
            published();
        }
    }

    void time() {
        if (attributes.find(PUBDATE) >= 0 || attributes.hasWord(attributes.find(Attributes.CLASS), "published")) {
            published();
        }
    }

    /** Text has been added to the buffer from this place on. */
    void text(Utf8Buffer text, int from) {
        if (authorDepth > 0 && author.size <= LONGEST_AUTHOR) {
            author.write(' ');
            author.write(text.bytes, from, Math.min(text.size - from, LONGEST_AUTHOR));
        }
    }

    /** The stack has shrunk to this depth. */
    void close(int depth) {
        commentDepth = commentDepth > depth ? 0 : commentDepth;
        if (authorDepth > depth) {
            // An empty one holds only a portrait, and the name may follow.
            authorDepth = author.size == 0 ? 0 : -1;
            if (author.size > 0 && author.size <= LONGEST_AUTHOR) {
                statements.authorElement(author.string(0, author.size).strip().replace("  ", " "));
            }
        }
    }

    private void meta(String key) {
        statements.meta(key, () -> attributes.value(CONTENT));
        int content = key.equals("og:type") ? attributes.find(CONTENT) : -1;
        genres |= content < 0 ? 0 : Genres.named(attributes.page, attributes.from[content], attributes.to[content]);
    }

    private void published() {
        for (int key : DATES) {
            if (commentDepth == 0 && attributes.find(key) >= 0) {
                statements.publishedElement(attributes.value(key));
                return;
            }
        }
    }

    private static int[] keysOf(String... names) {
        return Stream.of(names).mapToInt(Attributes::keyOf).toArray();
    }
}
