package io.warcflow.pages.html;

/** Reads the declarations of a {@code style} attribute that change what an element's text means, as bits. */
final class InlineStyle {
    static final int HIDDEN = 1;
    static final int STRUCK = 1 << 1;
    static final int MONOSPACED = 1 << 2;
    static final int RAISED = 1 << 3;
    static final int LOWERED = 1 << 4;

    /** It is not copied with the text around it, which marks line numbers. */
    static final int UNSELECTABLE = 1 << 5;

    // The values of white-space.
    static final int PRE = 1 << 6;
    static final int PRE_WRAP = 1 << 7;
    static final int PRE_LINE = 1 << 8;
    static final int COLLAPSED = 1 << 9;
    static final int WHITE_SPACE = PRE | PRE_WRAP | PRE_LINE | COLLAPSED;

    private static final String[] MONOSPACED_FONTS = {"mono", "courier", "consolas", "menlo", "monaco"};

    private static final String[] RAISING = {"sup", "superscript"};

    /** Not "sub", which is more often a subtitle. */
    private static final String[] LOWERING = {"subscript"};

    static final String[][] FIRST_CLASSES = {RAISING, LOWERING};

    private InlineStyle() {}

    static int of(byte[] page, int from, int to) {
        int style = 0;
        for (int at = from; at < to; ) {
            int end = Scan.find(page, at, to, ';');
            int name = Scan.skipSpace(page, at, end);
            int declared = name < end ? declaration(page, name, end) : 0;
            // The later value counts: word processors write "pre" for old browsers, and then "pre-wrap".
            style = ((declared & WHITE_SPACE) == 0 ? style : style & ~WHITE_SPACE) | declared;
            at = end + 1;
        }
        return style;
    }

    /** What a class says by its name alone. This is asked of every {@code span}, so it looks at two letters first. */
    static int ofClass(byte[] page, int from, int to) {
        if (to - from < 3 || page[from + 1] != 'u' || Scan.lower(page[from]) != 's') {
            return 0;
        }
        return Scan.firstWordIsAny(page, from, to, RAISING)
                ? RAISED
                : Scan.firstWordIsAny(page, from, to, LOWERING) ? LOWERED : 0;
    }

    static boolean isMonospaced(byte[] page, int from, int to) {
        return Scan.containsAny(page, from, to, MONOSPACED_FONTS);
    }

    private static int declaration(byte[] page, int at, int end) {
        return switch (Scan.lower(page[at])) {
            case 'd' -> sets(page, at, end, "display", "none") ? HIDDEN : 0;
            case 'u' -> sets(page, at, end, "user-select", "none") ? UNSELECTABLE : 0;
            case 'v' ->
                (sets(page, at, end, "visibility", "hidden") ? HIDDEN : 0)
                        | (sets(page, at, end, "vertical-align", "super") ? RAISED : 0)
                        | (sets(page, at, end, "vertical-align", "sub") ? LOWERED : 0);
            case 't' ->
                Scan.startsWith(page, at, end, "text-decoration") && Scan.contains(page, at + 15, end, "line-through")
                        ? STRUCK
                        : 0;
            case 'f' ->
                Scan.startsWith(page, at, end, "font-family") && isMonospaced(page, at + 11, end) ? MONOSPACED : 0;
            case 'w' -> whiteSpace(page, valueOf(page, at, end, "white-space"), end);
            default -> 0;
        };
    }

    private static int whiteSpace(byte[] page, int value, int end) {
        if (Scan.startsWith(page, value, end, "pre-line")) {
            return PRE_LINE;
        }
        if (Scan.startsWith(page, value, end, "pre-wrap") || Scan.startsWith(page, value, end, "break-spaces")) {
            return PRE_WRAP;
        }
        return Scan.startsWith(page, value, end, "pre") ? PRE : Scan.startsWith(page, value, end, "no") ? COLLAPSED : 0;
    }

    private static boolean sets(byte[] page, int at, int end, String property, String value) {
        return Scan.startsWith(page, valueOf(page, at, end, property), end, value);
    }

    /** Where the value begins, or {@code end} if another property is declared. */
    private static int valueOf(byte[] page, int at, int end, String property) {
        int colon = Scan.startsWith(page, at, end, property) ? Scan.skipSpace(page, at + property.length(), end) : end;
        return colon < end && page[colon] == ':' ? Scan.skipSpace(page, colon + 1, end) : end;
    }
}
