package io.warcflow.pages.html;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Marks raised and lowered text, so that it cannot fuse with its neighbours: {@code 10^8}, {@code H_2O}, {@code 1987[3]}. */
final class Superscripts {
    /** Longer raised text is small print, which only needs to stand apart. */
    private static final int LONGEST = 48;

    /** Nested elements would else each move all the text. */
    private static final int LONGEST_MOVED = 2048;

    static final int LONGEST_BARE_FOOTNOTE = 3;

    private static final Set<String> ORDINALS =
            Set.of("st", "nd", "rd", "th", "er", "re", "ère", "ème", "eme", "nde", "º", "ª");
    private static final String[] FOOTNOTE_NAMES = {"note", "ref", "fn", "cit"};
    private static final Pattern ONE_TOKEN = Pattern.compile("[-+−–]?(\\d+([.,]\\d+)?|\\p{L}+)|\\d*[-+−–]");

    private final Outline outline;
    private final LineNumbers lineNumbers;

    /** Where the text of the link that ended last began. */
    private int linkFrom;

    // The last mark, if it has no braces: it gets them if the text after it would continue it.
    private int bareFrom;
    int bareTo;

    Superscripts(Outline outline, LineNumbers lineNumbers) {
        this.lineNumbers = lineNumbers;
        this.outline = outline;
    }

    /** A block begins, or text has been taken back. */
    void forget() {
        linkFrom = bareTo = -1;
    }

    static boolean isRaisedOrLowered(Element element) {
        return element.tag == Tag.SUP
                || element.tag == Tag.SUB
                || ((element.style & (InlineStyle.RAISED | InlineStyle.LOWERED)) != 0 && element.gap == Gap.NONE);
    }

    /** A link or a span ends whose text lies in the open block. A number that clings to a word may be a footnote's. */
    void endInline(Element element, Element parent) {
        boolean link = element.tag == Tag.A && element.ordinal != Styles.NO_LINK;
        linkFrom = link ? element.textFrom : linkFrom;
        Utf8Buffer text = outline.text;
        if (text.size - element.textFrom <= LONGEST_BARE_FOOTNOTE
                && element.textFrom > outline.start[outline.blocks]
                && (element.place & Place.PREFORMATTED) == 0
                && !isRaisedOrLowered(parent)
                && clingsTo(text.bytes[element.textFrom - 1])
                && (link
                        ? element.ordinal == Styles.LINK_IN_PAGE
                        : Scan.contains(outline.page, element.classFrom, element.classTo, "note"))) {
            String number = text.string(element.textFrom, text.size);
            if (!number.isEmpty() && number.chars().allMatch(Scan::isDigit)) {
                rewrite(element.textFrom, text.size, "[" + number + "]");
            }
        }
    }

    /** A raised or lowered element ends whose text lies in the open block. Returns whether a space must follow. */
    boolean end(Element element, Element parent) {
        Utf8Buffer text = outline.text;
        int from = Scan.skipSpace(text.bytes, element.textFrom, text.size);
        int to = text.last() == ' ' ? text.size - 1 : text.size;
        int before = from > outline.start[outline.blocks] ? text.bytes[from - 1] : ' ';
        if (to - from > LONGEST_MOVED) {
            return true;
        }
        if (from >= to || outline.inlines.isAnchoredAfter(from)) {
            return false;
        }
        if (to - from > LONGEST) {
            if (before != ' ') {
                rewrite(from, from, " ");
            }
            return true;
        }
        String content = text.string(from, to);
        boolean raised =
                element.tag == Tag.SUP || (element.tag != Tag.SUB && (element.style & InlineStyle.RAISED) != 0);
        if (isSelfEvident(content)
                || (raised && Scan.isDigit(before) && ORDINALS.contains(content.toLowerCase(Locale.ROOT)))) {
            return false;
        }
        if (raised && isFootnote(element, parent)) {
            rewrite(from, to, "[" + content + "]");
        } else if (ONE_TOKEN.matcher(content).matches() || isInParentheses(content)) {
            rewrite(from, from, raised ? "^" : "_");
            bareFrom = from + 1;
            bareTo = to + 1;
        } else {
            rewrite(from, to, (raised ? "^{" : "_{") + content + "}");
        }
        return false;
    }

    /** Text that begins with this byte is about to follow the last mark directly. */
    void follow(int next) {
        Utf8Buffer text = outline.text;
        if ((Scan.isDigit(next) && Scan.isDigit(text.last())) || (Scan.isLetter(next) && Scan.isLetter(text.last()))) {
            rewrite(bareFrom, bareTo, "{" + text.string(bareFrom, bareTo) + "}");
        }
        bareTo = -1;
    }

    private boolean isFootnote(Element element, Element parent) {
        return linkFrom >= element.textFrom
                || (parent.tag == Tag.A && parent.ordinal != Styles.NO_LINK && parent.textFrom == element.textFrom)
                || Scan.containsAny(outline.page, element.classFrom, element.classTo, FOOTNOTE_NAMES);
    }

    /** Signs such as ® and *, and what is marked already, cannot be taken for a part of a word or a number. */
    private static boolean isSelfEvident(String content) {
        return "[^_".indexOf(content.charAt(0)) >= 0
                || content.codePoints()
                        .noneMatch(point -> Character.isLetterOrDigit(point) || "+-−–".indexOf(point) >= 0);
    }

    private static boolean isInParentheses(String content) {
        return content.startsWith("(") && content.indexOf(')') == content.length() - 1;
    }

    private static boolean clingsTo(int before) {
        return before < 0 || Scan.isLetter(before) || Scan.isDigit(before) || ".,;:)\"%".indexOf(before) >= 0;
    }

    /** The styles that begin inside the stretch are given up, since their places move. */
    private void rewrite(int from, int to, String replacement) {
        outline.text.replace(from, to, replacement);
        outline.inlines.dropRunsFrom(from + 1);
        outline.pieces.dropFrom(from + 1);
        lineNumbers.forgetFrom(from);
        bareTo = -1;
    }
}
