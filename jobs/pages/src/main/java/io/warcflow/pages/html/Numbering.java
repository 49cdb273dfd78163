package io.warcflow.pages.html;

import java.util.Arrays;

/** Gives list items their numbers, and cells their columns. */
final class Numbering {
    private static final long START = Names.keyOf("start");
    private static final long VALUE = Names.keyOf("value");
    private static final long TYPE = Names.keyOf("type");
    private static final long REVERSED = Names.keyOf("reversed");
    private static final long COLSPAN = Names.keyOf("colspan");
    private static final long ROWSPAN = Names.keyOf("rowspan");

    /** Spans are honoured this far, so that a few bytes of markup cannot ask for thousands of separators. */
    private static final int WIDEST = 32;

    private static final int LARGEST = ItemNumber.LARGEST;

    /** How many elements may stand between a list and its item. */
    private static final int MOST_WRAPPERS = 3;

    private final OpenElements open;
    private final Attributes attributes;
    private final EndTags endTags;

    /** How many more bytes may be read ahead to count items. Nested lists are each read again. */
    private long budget;

    Numbering(OpenElements open, Attributes attributes, EndTags endTags) {
        this.open = open;
        this.attributes = attributes;
        this.endTags = endTags;
    }

    void beginPage() {
        budget = 4L * attributes.page.length;
    }

    void number(Element element, Element parent) {
        switch (element.tag) {
            case OL -> {
                // A list's own number is the step from one item to the next.
                boolean reversed = attributes.find(REVERSED) >= 0;
                element.ordinal = ItemNumber.of(reversed ? -1 : 1, kind('1'));
                int first = reversed && attributes.find(START) < 0 ? countItems() : 1;
                element.counter = attributes.number(START, -LARGEST, LARGEST, first);
            }
            case LI -> number(element);
            case TABLE -> {
                element.counter = 0;
                element.spans = null;
            }
            case TR -> {
                element.counter = 0;
                open.at(open.depthOf(Tag.TABLE)).counter++;
            }
            case TD, TH -> place(element, parent, open.at(open.depthOf(Tag.TABLE)));
            default -> {}
        }
    }

    private void number(Element item) {
        int depth = open.depthOf(Tag.OL);
        if (depth <= Math.max(open.depthOf(Tag.UL), item.outerNamesake) || depth < open.depth - 1 - MOST_WRAPPERS) {
            item.ordinal = 0;
            return;
        }
        Element list = open.at(depth);
        int number = attributes.number(VALUE, -LARGEST, LARGEST, list.counter);
        item.ordinal = ItemNumber.of(number, kind(ItemNumber.kind(list.ordinal)));
        list.counter = Math.max(-LARGEST, Math.min(number + Integer.signum(list.ordinal), LARGEST));
    }

    /** How the tag that is being read writes numbers, by its style or its type. */
    private char kind(char otherwise) {
        byte[] page = attributes.page;
        long style = attributes.find(Attributes.STYLE);
        if (style >= 0 && Scan.contains(page, Attributes.from(style), Attributes.to(style), "list-style")) {
            String value = attributes.value(Attributes.STYLE);
            for (String name : new String[] {
                "lower-alpha", "lower-latin", "upper-alpha", "upper-latin", "lower-roman", "upper-roman"
            }) {
                if (value.contains(name)) {
                    char kind = name.endsWith("roman") ? 'i' : 'a';
                    return name.startsWith("upper") ? Character.toUpperCase(kind) : kind;
                }
            }
        }
        long type = attributes.find(TYPE);
        char stated = type >= 0 && Attributes.to(type) - Attributes.from(type) == 1
                ? (char) page[Attributes.from(type)]
                : ' ';
        return ItemNumber.KINDS.indexOf(stated) < 0 ? otherwise : stated;
    }

    /** The items of the list whose tag is being read, without those of the lists inside it. */
    private int countItems() {
        byte[] page = attributes.page;
        int end = (int) Math.min(endTags.end(), endTags.position + Math.max(budget, 0));
        int items = 0;
        int depth = 1;
        int at = endTags.position;
        for (; depth > 0 && (at = Scan.find(page, at, end, '<') + 1) + 3 < end; ) {
            int name = page[at] == '/' ? at + 1 : at;
            if (page[name + 2] != '>' && !Scan.isSpace(page[name + 2])) {
                continue;
            }
            if (Scan.startsWith(page, name, end, "ol") || Scan.startsWith(page, name, end, "ul")) {
                depth += name == at ? 1 : -1;
            } else if (depth == 1 && Scan.startsWith(page, at, end, "li")) {
                items++;
            }
        }
        budget -= at - endTags.position;
        return Math.min(items, LARGEST);
    }

    private void place(Element cell, Element row, Element table) {
        int column = row.counter;
        while (table.spans != null && column < WIDEST && table.spans[column] >= table.counter) {
            column++;
        }
        cell.ordinal = column;
        row.counter = column + attributes.number(COLSPAN, 1, WIDEST, 1);
        int rows = attributes.number(ROWSPAN, 1, 65_534, 1);
        if (rows > 1 && column < WIDEST) {
            table.spans = table.spans == null ? new int[WIDEST] : table.spans;
            Arrays.fill(table.spans, column, Math.min(row.counter, WIDEST), table.counter + rows - 1);
        }
    }
}
