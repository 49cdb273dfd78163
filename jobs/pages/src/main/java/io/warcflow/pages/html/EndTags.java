package io.warcflow.pages.html;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** Looks ahead for end tags. No stretch of a page is searched twice for the same one. */
final class EndTags {
    /** Where the next end tag of each name was found, or the page's end. */
    private final Map<Tag, Integer> next = new EnumMap<>(Tag.class);

    private byte[] page = {};
    private int end;

    /** How far the page has been read. */
    int position;

    void begin(byte[] bytes, int to) {
        page = bytes;
        end = to;
        next.clear();
    }

    boolean isToCome(Tag tag) {
        int at = next.getOrDefault(tag, -1);
        if (at < position) {
            String opening = "</" + tag.name().toLowerCase(Locale.ROOT);
            at = Scan.find(page, position, end, '<');
            while (at < end && !Scan.startsWith(page, at, end, opening)) {
                at = Scan.find(page, at + 1, end, '<');
            }
            next.put(tag, at);
        }
        return at < end;
    }
}
