package io.warcflow.pages.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warcflow.pages.html.Utf8Buffer;
import java.util.HexFormat;

/** Writes a page's text so that Markdown takes none of it for markup. */
final class Markdown {
    private static final String ALWAYS_ESCAPED = "\\`*[]<|~";
    private static final String ESCAPED_AT_START = "#>-+=";

    private final Utf8Buffer out;

    Markdown(Utf8Buffer out) {
        this.out = out;
    }

    void text(byte[] text, int from, int to, boolean beginsLine) {
        boolean number = beginsLine;
        for (int at = from; at < to; at++) {
            int c = text[at];
            int next = at + 1 < to ? text[at + 1] : ' ';
            boolean listMarker = number && at > from && (c == '.' || c == ')') && next == ' ';
            boolean emphasis = c == '_' && !(at > from && isWordly(text[at - 1]) && isWordly(next));
            boolean reference = c == '&' && (next == '#' || isWordly(next));
            if (listMarker
                    || emphasis
                    || reference
                    || ALWAYS_ESCAPED.indexOf(c) >= 0
                    || (beginsLine && at == from && ESCAPED_AT_START.indexOf(c) >= 0)) {
                out.write('\\');
            }
            out.write(c);
            number &= c >= '0' && c <= '9';
        }
    }

    void code(byte[] text, int from, int to, boolean inTable) {
        int fence = longestFence(text, from, to) + 1;
        out.repeat('`', fence);
        out.repeat(' ', fence > 1 ? 1 : 0);
        for (int at = from; at < to; at++) {
            out.repeat('\\', inTable && text[at] == '|' ? 1 : 0);
            out.write(text[at]);
        }
        out.repeat(' ', fence > 1 ? 1 : 0);
        out.repeat('`', fence);
    }

    /** The second half of a link or an image. */
    void destination(String address) {
        out.write("](");
        for (byte c : address.getBytes(UTF_8)) {
            if ((c >= 0 && c <= ' ') || "()<>\\|".indexOf(c) >= 0) {
                out.write("%" + HexFormat.of().withUpperCase().toHexDigits(c));
            } else {
                out.write(c);
            }
        }
        out.write(')');
    }

    /** The longest run of backticks. */
    static int longestFence(byte[] text, int from, int to) {
        int longest = 0;
        int run = 0;
        for (int at = from; at < to; at++) {
            run = text[at] == '`' ? run + 1 : 0;
            longest = Math.max(longest, run);
        }
        return longest;
    }

    private static boolean isWordly(int c) {
        return c > 0 && Character.isLetterOrDigit(c);
    }
}
