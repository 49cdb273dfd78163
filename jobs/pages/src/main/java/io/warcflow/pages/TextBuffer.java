package io.warcflow.pages;

import java.util.ArrayList;
import java.util.List;

/**
 * Collects text without NULs, lone surrogates or carriage returns.
 *
 * <p>It keeps chunks and joins them once, so the peak is twice the result; one growing builder needs up to three times.
 */
final class TextBuffer {
    /** What may stand between two words, weakest first. Where several meet, the strongest stays. */
    enum Gap {
        NONE(""),
        SPACE(" "),
        CELL("\t"),
        LINE("\n"),
        PARAGRAPH("\n\n");

        private final String text;

        Gap(String text) {
            this.text = text;
        }
    }

    private static final int CHUNK_CHARS = 16 * 1024;
    private static final char REPLACEMENT = '\uFFFD';

    private final List<String> chunks = new ArrayList<>();
    private final StringBuilder chunk = new StringBuilder();
    private Gap pending = Gap.NONE;
    private int trailingNewlines;
    private boolean afterReturn;
    private char highSurrogate;

    /** Asks for a gap, which is written only if there is text on both sides of it. */
    void gap(Gap gap) {
        if (gap.compareTo(pending) > 0) {
            pending = gap;
        }
    }

    /** Ends the line; twice in a row, ends the paragraph. */
    void lineBreak() {
        gap(pending == Gap.LINE ? Gap.PARAGRAPH : Gap.LINE);
    }

    /** Appends text with each run of white space as one space. */
    void appendCollapsed(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > ' ' && c != '\u00A0') {
                // Soft hyphens and stray byte-order marks are invisible, and would split words.
                if (c != '\u00AD' && c != '\uFEFF') {
                    append(c);
                }
            } else if (c != 0) {
                gap(Gap.SPACE);
            }
        }
    }

    /** Appends text with its white space as it is. */
    void appendVerbatim(CharSequence text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c != 0 && !(c == '\n' && afterReturn)) {
                append(c == '\r' ? '\n' : c);
            }
            afterReturn = c == '\r';
        }
    }

    /** Returns all the text. Nothing may be appended afterwards. */
    String finish() {
        endSurrogate();
        chunks.add(chunk.toString());
        return String.join("", chunks);
    }

    private void append(char c) {
        if (pending != Gap.NONE) {
            endSurrogate();
            if (!chunk.isEmpty()) {
                chunk.append(pending.text, Math.min(trailingNewlines, pending.text.length()), pending.text.length());
            }
            pending = Gap.NONE;
        }
        if (highSurrogate != 0 && Character.isLowSurrogate(c)) {
            chunk.append(highSurrogate);
            highSurrogate = 0;
            put(c);
            return;
        }
        endSurrogate();
        if (Character.isHighSurrogate(c)) {
            highSurrogate = c;
        } else {
            put(Character.isLowSurrogate(c) ? REPLACEMENT : c);
        }
    }

    private void endSurrogate() {
        if (highSurrogate != 0) {
            highSurrogate = 0;
            put(REPLACEMENT);
        }
    }

    private void put(char c) {
        if (chunk.length() >= CHUNK_CHARS) {
            chunks.add(chunk.toString());
            chunk.setLength(0);
        }
        chunk.append(c);
        trailingNewlines = c == '\n' ? trailingNewlines + 1 : 0;
    }
}
