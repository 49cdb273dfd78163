package io.warcflow.pages.html;

/** Gives each element its {@link Place}, by its tag, its attributes and the user's selectors. */
final class Placement {
    private static final long OPEN = Names.keyOf("open");
    private static final long SHADOW_ROOT_MODE = Names.keyOf("shadowrootmode");
    private static final long SHADOW_ROOT = Names.keyOf("shadowroot");

    /** The attributes that can change what an element is. */
    private static final long MARKS = Attributes.bitsOf(
            Attributes.ROLE,
            Attributes.ITEMPROP,
            Attributes.REL,
            Attributes.STYLE,
            Attributes.HIDDEN,
            Attributes.ARIA_HIDDEN);

    private final OpenElements open;
    private final Attributes attributes;
    private final Annotations annotations;
    private final EndTags endTags;
    private final Selectors skipped;
    private final boolean hasSelectors;
    private final boolean allText;

    /** Whether hidden inline elements are left to the model, as hidden blocks are. */
    private boolean keepsHiddenWords;

    /** One of the user's selectors has matched on this page. */
    boolean hasSkipped;

    Placement(
            OpenElements open,
            Attributes attributes,
            Annotations annotations,
            EndTags endTags,
            OutlineOptions options) {
        this.endTags = endTags;
        this.open = open;
        this.attributes = attributes;
        this.annotations = annotations;
        this.skipped = Selectors.parse(options.skip());
        this.hasSelectors = !options.skip().isEmpty();
        this.allText = options.allText();
    }

    void begin(boolean lenient) {
        keepsHiddenWords = lenient;
        hasSkipped = false;
    }

    /** Reads a tag of the root. Its names count only as long as it has no node. */
    void root(Tag tag, boolean hasNode) {
        if (tag == Tag.BODY && open.depth == 0 && !hasNode) {
            readNames(open.top);
            readAttributes(open.top);
        }
        long matched = skipped.match(tag.key, attributes, open.at(0));
        open.at(0).matched |= matched;
        open.at(0).matchedAbove |= matched;
    }

    /** Notes where the element's class and id stand. Returns whether its attributes say no more than that. */
    boolean readNames(Element element) {
        element.classFrom = attributes.classFrom;
        element.classTo = attributes.classTo;
        element.idFrom = element.idTo = element.roleFrom = element.roleTo = element.style = 0;
        element.telling = TellingClasses.mayBeginAt(attributes.page, element.classFrom);
        long id = attributes.find(Attributes.ID);
        if (id >= 0) {
            element.idFrom = Attributes.from(id);
            element.idTo = Attributes.to(id);
        }
        return (attributes.present & MARKS) == 0 && !element.telling;
    }

    /** Of an element whose names have been read, unless its parent is dropped. */
    int of(Element element, Element parent) {
        int place = parent.place | element.tag.place;
        if ((place & Place.DROPPED) == 0) {
            place |= readAttributes(element) | exclusion(element, parent);
            // A hidden block may be a tab or a folded answer, and the model decides. A hidden word is only clutter.
            if ((place & ~parent.place & Place.HIDDEN) != 0
                    && (allText || (element.gap < Gap.CELL && !keepsHiddenWords))) {
                place |= Place.DROPPED;
            }
        }
        return place;
    }

    /** Whether the image whose tag is being read is neither hidden nor skipped. */
    boolean showsImage() {
        return (readAttributes(new Element(null)) & Place.HIDDEN) == 0
                && !skipped.selects(skipped.match(Tag.IMG.key, attributes, open.top));
    }

    /** Whether the element is left out whatever the model says. */
    private int exclusion(Element element, Element parent) {
        boolean excluded = (element.traits & (allText ? Traits.INVISIBLE : Traits.INVISIBLE | Traits.FIELD)) != 0
                ? !isShadowRoot(element)
                : isStruck(element)
                        || (element.tag == Tag.BUTTON && (parent.place & Place.PREFORMATTED) != 0 && !allText);
        if (hasSelectors) {
            element.matched = skipped.match(element.key, attributes, parent);
            element.matchedAbove = parent.matchedAbove | element.matched;
            boolean selected = skipped.selects(element.matched);
            hasSkipped |= selected;
            excluded |= selected;
        }
        return excluded ? Place.DROPPED : element.tag == Tag.DIALOG && attributes.find(OPEN) < 0 ? Place.HIDDEN : 0;
    }

    /** A browser shows such a template in the place of its parent's content. */
    private boolean isShadowRoot(Element element) {
        return element.tag == Tag.TEMPLATE
                && (attributes.find(SHADOW_ROOT_MODE) >= 0 || attributes.find(SHADOW_ROOT) >= 0);
    }

    /** An {@code <s>} that never ends is a token in a text about language models, or a slip. */
    private boolean isStruck(Element element) {
        return (element.style & InlineStyle.STRUCK) != 0
                || ((element.traits & Traits.STRUCK) != 0 && endTags.isToCome(element.tag));
    }

    /** Returns what the element's attributes add to its place. */
    private int readAttributes(Element element) {
        int place = (attributes.present & MARKS) == 0 ? 0 : readMarks(element);
        if (element.tag == Tag.TIME || element.tag == Tag.ABBR) {
            annotations.time();
        } else if (element.telling && element.tag == Tag.SPAN) {
            element.style |= InlineStyle.ofClass(attributes.page, element.classFrom, element.classTo);
        }
        return place;
    }

    private int readMarks(Element element) {
        int place = 0;
        long role = attributes.find(Attributes.ROLE);
        if (role >= 0) {
            place |= placeOfRole(role);
            noteRole(element, role);
        }
        long property = attributes.find(Attributes.ITEMPROP);
        if (property >= 0) {
            noteRole(element, property);
        }
        long relation = attributes.find(Attributes.REL);
        if (relation >= 0) {
            annotations.marked(relation, open.depth);
        }
        long style = attributes.find(Attributes.STYLE);
        if (style >= 0) {
            element.style = InlineStyle.of(attributes.page, Attributes.from(style), Attributes.to(style));
            place |= (element.style & InlineStyle.HIDDEN) == 0 ? 0 : Place.HIDDEN;
        }
        long hidden = attributes.find(Attributes.HIDDEN);
        place |= hidden >= 0 && !attributes.is(hidden, "until-found") ? Place.HIDDEN : 0;
        return place | (attributes.is(attributes.find(Attributes.ARIA_HIDDEN), "true") ? Place.ARIA_HIDDEN : 0);
    }

    /** Of a role and an itemprop, the one that stands first names the element. */
    private void noteRole(Element element, long value) {
        if (element.roleFrom == 0 || Attributes.from(value) < element.roleFrom) {
            element.roleFrom = Attributes.from(value);
            element.roleTo = Attributes.to(value);
        }
        annotations.marked(value, open.depth);
    }

    private int placeOfRole(long value) {
        if (attributes.is(value, "navigation") || attributes.is(value, "menu")) {
            return Place.NAVIGATION;
        }
        return attributes.is(value, "main")
                ? Place.MAIN
                : attributes.is(value, "complementary")
                        ? Place.ASIDE
                        : attributes.is(value, "contentinfo")
                                ? Place.FOOTER
                                : attributes.is(value, "banner") ? Place.HEADER : 0;
    }
}
