package io.warcflow.pages.html;

import java.util.Arrays;

/** Gives list items their numbers, and cells their columns. */
final class Numbering {
    private static final int START = Attributes.keyOf("start");
    private static final int VALUE = Attributes.keyOf("value");
    private static final int COLSPAN = Attributes.keyOf("colspan");
    private static final int ROWSPAN = Attributes.keyOf("rowspan");

    /** Spans are honoured this far, so that a few bytes of markup cannot ask for thousands of separators. */
    private static final int WIDEST = 32;

    private static final int LARGEST = 999_999_999;

    private Numbering() {}

    static void number(Element element, Element parent, OpenElements open, Attributes attributes) {
        switch (element.tag) {
            case OL -> element.counter = attributes.number(START, 1, LARGEST, 1);
            case LI -> {
                element.ordinal = parent.tag == Tag.OL ? attributes.number(VALUE, 1, LARGEST, parent.counter) : 0;
                if (parent.tag == Tag.OL) {
                    parent.counter = Math.min(element.ordinal + 1, LARGEST);
                }
            }
            case TABLE -> {
                element.counter = 0;
                element.spans = null;
            }
            case TR -> {
                element.counter = 0;
                open.at(open.depthOf(Tag.TABLE)).counter++;
            }
            case TD, TH -> place(element, parent, open.at(open.depthOf(Tag.TABLE)), attributes);
            default -> {}
        }
    }

    private static void place(Element cell, Element row, Element table, Attributes attributes) {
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
