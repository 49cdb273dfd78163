package io.warcflow.pages.html;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the formulas that a page has as TeX in its text, for a script to draw. */
public final class TexInText {
    /** A formula with its delimiters, and its TeX without them, as places in the text. */
    public record Found(int from, int to, int texFrom, int texTo, boolean displayed) {}

    private static final int LONGEST = 4096;

    /** Each has its opening and its closing delimiter. */
    private static final String[][] DELIMITERS = {
        {"$$", "$$"}, {"$latex ", "$"}, {"$", "$"}, {"\\(", "\\)"}, {"\\[", "\\]"}, {"[latex]", "[/latex]"}
    };

    private static final Pattern ENVIRONMENT = Pattern.compile(
            "\\\\begin\\{((?:equation|align|alignat|aligned|eqnarray|gather|multline|displaymath|array|cases|[pbv]?matrix)\\*?)}");

    private static final Pattern WORDS = Pattern.compile("[A-Za-z]{2,}[,.;:]? [A-Za-z]{2,}| [A-Za-z]{3,} ");

    private TexInText() {}

    /** Whether a formula might begin anywhere in the stretch. Nearly no text has one. */
    private static boolean mightHold(byte[] text, int from, int to) {
        for (int at = nextSign(text, from, to); at < to; at = nextSign(text, at + 1, to)) {
            if (text[at] == '\\'
                    || (text[at] == '$' && isClosed(text, at, to))
                    || Scan.startsWith(text, at, to, "[latex]")) {
                return true;
            }
        }
        return false;
    }

    /** A place before which no dollar sign, bracket or backslash stands. It reads sixteen bytes at a time. */
    private static int nextSign(byte[] text, int from, int to) {
        int at = from;
        for (int last = Math.min(to, text.length - 2 * Long.BYTES); at < last; at += 2 * Long.BYTES) {
            long first = signs(Scan.word(text, at));
            long second = signs(Scan.word(text, at + Long.BYTES));
            if ((first | second) != 0) {
                return at + Scan.before(first, second);
            }
        }
        return at;
    }

    private static long signs(long eight) {
        return Scan.within(eight, '[', '\\') | Scan.equal(eight, '$');
    }

    /** Whether the next dollar sign could close a formula, and is not the next price's. */
    private static boolean isClosed(byte[] text, int dollar, int to) {
        int next = Scan.find(text, dollar + 1, to, '$');
        return next < to && (next == dollar + 1 || next + 1 == to || !Scan.isDigit(text[next + 1]));
    }

    /** Adds the formulas in a stretch of text, in their order. */
    public static void find(byte[] text, int from, int to, List<Found> found) {
        if (!mightHold(text, from, to)) {
            return;
        }
        // One character for each byte, so that places agree.
        String line = new String(text, from, to - from, ISO_8859_1);
        // For each kind, the next closing delimiter, so that no stretch is searched twice.
        int[] closers = new int[DELIMITERS.length + 1];
        for (int at = 0; at < line.length(); at++) {
            char c = line.charAt(at);
            Found formula = c == '\\' || c == '$' || c == '[' ? at(line, at, closers) : null;
            if (formula != null) {
                found.add(new Found(
                        from + formula.from,
                        from + formula.to,
                        from + formula.texFrom,
                        from + formula.texTo,
                        formula.displayed));
                at = formula.to - 1;
            } else if (c == '\\') {
                at++;
            }
        }
    }

    /** Whether a block ends inside a displayed formula that the page closes soon after, so that a line break is a part of it. */
    static boolean continues(byte[] text, int from, int to, byte[] page, int position, int end) {
        if (to - from > LONGEST || !mightHold(text, from, to)) {
            return false;
        }
        String block = new String(text, from, to - from, ISO_8859_1);
        String closer = block.split("\\$\\$", -1).length % 2 == 0
                ? "$$"
                : block.lastIndexOf("\\[") > block.lastIndexOf("\\]")
                        ? "\\]"
                        : block.split("\\\\begin\\{", -1).length > block.split("\\\\end\\{", -1).length ? "\\end{" : "";
        if (closer.isEmpty()) {
            return false;
        }
        int limit = Scan.find(page, position, Math.min(end, position + LONGEST), "</");
        int close = Scan.find(page, position, limit, closer);
        // Price ranges are written in dollar signs too.
        return close < limit
                && isTex(
                        block.substring(Math.max(block.lastIndexOf("$$"), 0))
                                + new String(page, position, close - position, ISO_8859_1).replaceAll("<[^<>]*>", ""),
                        true);
    }

    private static @Nullable Found at(String line, int at, int[] closers) {
        if (line.startsWith("\\begin{", at)) {
            return environment(line, at, closers);
        }
        for (int kind = 0; kind < DELIMITERS.length; kind++) {
            String opener = DELIMITERS[kind][0];
            String closer = DELIMITERS[kind][1];
            if (line.startsWith(opener, at)) {
                int from = at + opener.length();
                if (closers[kind] >= 0 && closers[kind] < from) {
                    closers[kind] = closing(line, from, closer);
                }
                int to = closers[kind];
                return to > from && to - from <= LONGEST && isFormula(line, opener, from, to)
                        ? trimmed(line, at, to + closer.length(), from, to, opener.equals("$$") || opener.equals("\\["))
                        : null;
            }
        }
        return null;
    }

    private static @Nullable Found environment(String line, int at, int[] closers) {
        Matcher begin = ENVIRONMENT.matcher(line).region(at, line.length());
        if (at < closers[DELIMITERS.length] || !begin.lookingAt()) {
            return null;
        }
        String closer = "\\end{" + begin.group(1) + "}";
        int limit = Math.min(line.length(), at + LONGEST);
        int close = line.substring(at, limit).indexOf(closer);
        if (close < 0) {
            closers[DELIMITERS.length] = limit;
            return null;
        }
        int to = at + close + closer.length();
        return new Found(at, to, at, to, true);
    }

    private static int closing(String line, int from, String closer) {
        int at = line.indexOf(closer, from);
        while (at > from && closer.startsWith("$") && line.charAt(at - 1) == '\\' && line.charAt(at - 2) != '\\') {
            at = line.indexOf(closer, at + 1);
        }
        return at;
    }

    private static boolean isFormula(String line, String opener, int from, int to) {
        String tex = line.substring(from, to);
        if (tex.isBlank() || tex.indexOf('`') >= 0) {
            return false;
        }
        return switch (opener) {
            // Pandoc's rule, which leaves "$5 and $10" alone.
            case "$" ->
                !tex.startsWith(" ")
                        && !tex.endsWith(" ")
                        && !(to + 1 < line.length() && Character.isLetterOrDigit(line.charAt(to + 1)))
                        && isTex(tex, false);
            // Escaped Markdown has \[1\] too.
            case "\\[" -> isTex(tex, true);
            // Price ranges read "$$ - $$$".
            case "$$" -> isTex(tex, line.startsWith("$$$", to));
            case "\\(" -> isTex(tex, false);
            default -> true;
        };
    }

    private static boolean isTex(String tex, boolean needsSign) {
        return tex.chars().anyMatch(c -> "\\^_={+<>".indexOf(c) >= 0)
                || (!needsSign && !WORDS.matcher(tex).find());
    }

    private static Found trimmed(String line, int from, int to, int texFrom, int texTo, boolean displayed) {
        int first = line.charAt(texFrom) == ' ' ? texFrom + 1 : texFrom;
        int end = line.charAt(texTo - 1) == ' ' && line.charAt(texTo - 2) != '\\' ? texTo - 1 : texTo;
        return new Found(from, to, first, end, displayed);
    }
}
