package io.warcflow.pages.html;

import java.util.EnumMap;
import java.util.Map;

/**
 * Finds the end of a menu, a drawing or a choice by the names of its tags alone. These hold a third of a page's tags and
 * none of its main text, and reading them in full took a sixth of the extractor's time.
 */
final class Shortcuts {
    /** A menu with so many sentences is content in the wrong element. */
    private static final int MOST_SENTENCES = 8;

    /** A header, a footer or a sidebar with fewer links may be a post's or an article's own. */
    private static final int FEWEST_LINKS = 10;

    private static final String[] MENUS = {"menu", "nav"};
    private static final long LINK = Tag.A.key;
    private static final long DIVISION = Tag.DIV.key;

    private final Map<Tag, int[]> initialsByTag = new EnumMap<>(Tag.class);
    private final Attributes attributes;
    private final EndTags endTags;

    /** How many more bytes may be read ahead in vain. Nested elements are each read again. */
    private int budget;

    Shortcuts(Attributes attributes, EndTags endTags) {
        this.attributes = attributes;
        this.endTags = endTags;
    }

    void beginPage() {
        budget = endTags.end();
    }

    /** Where the element that has just begun ends, if it is a menu and nothing more; else -1. */
    int endOfMenu(Element element, int enteredPlaces) {
        if ((enteredPlaces & Place.NAVIGATION) != 0) {
            return endOf(element, 0);
        }
        boolean aroundContent = (enteredPlaces & (Place.HEADER | Place.FOOTER | Place.ASIDE)) != 0
                || (element.tag == Tag.UL
                        && Scan.containsAny(attributes.page, element.classFrom, element.classTo, MENUS));
        return aroundContent && (element.place & (Place.ARTICLE | Place.MAIN)) == 0 ? endOf(element, FEWEST_LINKS) : -1;
    }

    /** The place after the end tag of the element that has just begun; -1 if it must be read in full. */
    int endOf(Element element, int fewestLinks) {
        byte[] page = attributes.page;
        int end = endTags.end();
        if (budget < 0 || element.tag == Tag.OTHER) {
            return -1;
        }
        int depth = 1;
        int divisions = 0;
        int sentences = 0;
        int links = 0;
        long own = element.tag.key;
        int ending = endingOf(element.tag);
        int[] initials = initialsByTag.computeIfAbsent(element.tag, Shortcuts::initialsOf);
        int at = endTags.position;
        while (sentences <= MOST_SENTENCES && (at = Scan.findRare(page, at, end, '<')) < end - Long.BYTES - 1) {
            // Counted without branches, and the next search does not wait for this tag's name.
            sentences += isSame(page[at - 1], '.');
            int closes = isSame(page[at + 1], '/');
            int name = at + 1 + closes;
            long eight = Scan.word(page, name);
            at++;
            // Once there are links enough, most names do not matter.
            int seconds = initials[(int) eight & (initials.length - 1)];
            if (links >= fewestLinks && (seconds >>> (int) (eight >>> Byte.SIZE) & 1) == 0) {
                continue;
            }
            if (page[name] == '!') {
                at = page[name + 1] == '-' ? Scan.find(page, name, end, "-->") : end;
                continue;
            }
            long key = Names.keyOfTag(eight);
            if (key == own && (depth += 1 - 2 * closes) == 0) {
                if (links < fewestLinks) {
                    break;
                }
                return Math.min(Scan.find(page, at, end, '>') + 1, end);
            }
            links += isSame(key, LINK) & closes;
            divisions += isSame(key, DIVISION) * (1 - 2 * closes);
            if (divisions < 0 || Tag.of(key).is(ending)) {
                break;
            }
        }
        budget -= at - endTags.position;
        return -1;
    }

    /** The traits of tags that show that the element holds content, or that a browser ends it sooner. */
    private static int endingOf(Tag own) {
        return Traits.CONTENT | (own == Tag.SVG || own == Tag.SELECT ? Traits.BREAKS_OUT : 0);
    }

    /** For each first letter, a bit for each second of the names that matter in this element. */
    private static int[] initialsOf(Tag own) {
        int[] initials = new int[128];
        initials['!'] = -1;
        for (Tag tag : Tag.values()) {
            if (tag == own || tag == Tag.DIV || tag.is(endingOf(own))) {
                int capital = tag.name().charAt(0);
                initials[capital] |= tag.length == 1 ? -1 : 1 << tag.name().charAt(1);
                initials[Scan.lower(capital)] = initials[capital];
            }
        }
        return initials;
    }

    /** 1 or 0. */
    private static int isSame(long one, long other) {
        return Long.numberOfLeadingZeros(one ^ other) >>> 6;
    }
}
