package io.warcflow.pages.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warcflow.pages.math.FormulaMarkup;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises the elements that are formulas. Each is taken whole, since its parts repeat one another. */
final class Formulas {
    /** A formula, and the place in the page after it. */
    record Formula(String tex, boolean displayed, int end) {}

    private static final long TYPE = Names.keyOf("type");
    private static final long ALT = Names.keyOf("alt");
    private static final long SRC = Names.keyOf("src");

    private static final long MATHJAX_3 = Names.keyOf("mjx-container");
    private static final long PREFIXED = Names.keyOf("mml:math");
    private static final long SHORTLY_PREFIXED = Names.keyOf("m:math");

    private static final String[] WRAPPERS = {"katex", "katex-display", "mwe-math-element", "mjx-chtml"};

    /** With capitals, since pages give the class {@code mathjax} to any text in which there may be formulas. */
    private static final String[] MATHJAX_2 = {
        "mathjax",
        "mathjax_preview",
        "mathjax_display",
        "mathjax_svg",
        "mathjax_svg_display",
        "mathjax_chtml",
        "mathjax_mathml"
    };

    /** Elements that hold TeX without delimiters for a script to draw, as Pandoc and WordPress write them for KaTeX. */
    private static final String[] SOURCES = {"math", "katex-eq", "wp-katex-eq"};

    static final String[][] FIRST_CLASSES = {WRAPPERS, MATHJAX_2, SOURCES};

    private static final String[] KINDS_OF_SOURCE = {"inline", "display", "katex"};
    private static final String[] SIGNS_OF_TEX = {"\\", "^", "_"};
    private static final String[] DELIMITERS = {"$", "\\(", "\\[", "[latex]"};
    private static final Pattern DISPLAYED_SOURCE = Pattern.compile("<div|<[^>]*display(?!=.?false)");
    private static final int LONGEST_SOURCE = 4096;

    /** Sphinx names the picture of a formula by this folder and a hash. */
    private static final String SPHINX_FOLDER = "_images/math/";

    private static final int SPHINX_PATH = SPHINX_FOLDER.length() + 40 + ".png".length();

    private static final String[] IMAGES = {
        "latex",
        "tex",
        "math",
        "mwe-math-fallback-image-inline",
        "mwe-math-fallback-image-display",
        "ql-img-inline-formula",
        "ql-img-displayed-equation"
    };

    /** An element that does not end within this many bytes is read as any other. */
    private static final int LONGEST = 256 << 10;

    private final Attributes attributes;
    private final EndTags endTags;

    /** Where the content begins of the element that was last found to hold only TeX, until it is read. */
    private int bareTexAt = -1;

    Formulas(Attributes attributes, EndTags endTags) {
        this.attributes = attributes;
        this.endTags = endTags;
    }

    /** Whether the element that has just been opened is one. This is asked of every element, so it rejects early. */
    boolean is(Element element) {
        Tag tag = element.tag;
        if (tag == Tag.SPAN || tag == Tag.DIV) {
            byte[] page = attributes.page;
            int first = element.classTo - element.classFrom >= 4 ? page[element.classFrom] : 0;
            if ((first == 'k'
                            || (first == 'm' && page[element.classFrom + 3] == 'h')
                            || (first == 'w' && page[element.classFrom + 3] == 'k'))
                    && holdsBareTex(element)) {
                bareTexAt = endTags.position;
                return true;
            }
            return first == 'M'
                    ? Scan.firstWordIsAny(page, element.classFrom, element.classTo, MATHJAX_2)
                    : (first == 'k' || (first == 'm' && page[element.classFrom + 3] == '-'))
                            && Scan.firstWordIsAny(page, element.classFrom, element.classTo, WRAPPERS);
        }
        return tag == Tag.MATH
                || (tag == Tag.OTHER
                        && (element.key == MATHJAX_3 || element.key == PREFIXED || element.key == SHORTLY_PREFIXED));
    }

    /** Reads the element whose start tag stands at these places. Returns null if it never ends. */
    @Nullable
    Formula element(int from, int afterTag) {
        byte[] page = attributes.page;
        int end = endTags.endOfElement(from, afterTag, LONGEST);
        if (end < 0) {
            return null;
        }
        if (isMathJax2(from, afterTag) && isSupersededAt(end, Scan.contains(page, from, afterTag, "_preview"))) {
            return new Formula("", false, end);
        }
        String html = new String(page, from, end - from, UTF_8);
        if (bareTexAt == afterTag) {
            bareTexAt = -1;
            String tex = attributes.decodeText(afterTag, Scan.find(page, afterTag, end, '<'));
            return new Formula(
                    FormulaMarkup.bare(tex), DISPLAYED_SOURCE.matcher(html).lookingAt(), end);
        }
        return new Formula(FormulaMarkup.tex(html), FormulaMarkup.isDisplayed(html), end);
    }

    /** Reads the script whose tag is being read, if it is MathJax 2's source of a formula. */
    @Nullable
    Formula script(int from, int to) {
        long type = attributes.find(TYPE);
        byte[] page = attributes.page;
        if (type < 0
                || to - from > LONGEST
                || !Scan.startsWith(page, Attributes.from(type), Attributes.to(type), "math/")) {
            return null;
        }
        String source = new String(page, from, to - from, UTF_8);
        return Scan.startsWith(page, Attributes.from(type), Attributes.to(type), "math/mml")
                ? new Formula(FormulaMarkup.tex(source), FormulaMarkup.isDisplayed(source), to)
                : new Formula(FormulaMarkup.bare(source), attributes.value(TYPE).contains("display"), to);
    }

    /** Reads the image whose tag is being read, if it is a picture of a formula. */
    @Nullable
    Formula image() {
        byte[] page = attributes.page;
        long names = attributes.find(Attributes.CLASS);
        long source = attributes.find(SRC);
        boolean named = names >= 0 && Scan.firstWordIsAny(page, Attributes.from(names), Attributes.to(names), IMAGES);
        if (!named
                && source >= 0
                && Attributes.to(source) - Attributes.from(source) >= SPHINX_PATH
                && Scan.startsWith(page, Attributes.to(source) - SPHINX_PATH, Attributes.to(source), SPHINX_FOLDER)) {
            // Only those within a line have a class.
            return new Formula(FormulaMarkup.bare(attributes.value(ALT)), true, 0);
        }
        int host = source < 0 ? 0 : Scan.find(page, Attributes.from(source), Attributes.to(source), '/') + 2;
        if (!named && (source < 0 || !Scan.startsWith(page, host, Attributes.to(source), "latex."))) {
            return null;
        }
        String stated = FormulaMarkup.bare(attributes.value(ALT));
        String tex = named && !stated.isEmpty() ? stated : FormulaMarkup.inAddress(attributes.value(SRC));
        return new Formula(tex, attributes.value(Attributes.CLASS).contains("display"), 0);
    }

    private boolean holdsBareTex(Element element) {
        byte[] page = attributes.page;
        if (!Scan.firstWordIsAny(page, element.classFrom, element.classTo, SOURCES)) {
            return false;
        }
        int from = endTags.position;
        int to = Scan.find(page, from, Math.min(endTags.end(), from + LONGEST_SOURCE), '<');
        return Scan.startsWith(page, to, endTags.end(), element.tag == Tag.DIV ? "</div" : "</span")
                && !Scan.containsAny(page, from, to, DELIMITERS)
                && (Scan.containsAny(page, element.classFrom, element.classTo, KINDS_OF_SOURCE)
                        || Scan.containsAny(page, from, to, SIGNS_OF_TEX));
    }

    /** MathJax 2 leaves a preview, a drawing and the source, in this order. The last that is there counts. */
    private boolean isSupersededAt(int end, boolean preview) {
        byte[] page = attributes.page;
        int next = Scan.skipSpace(page, end, endTags.end());
        int close = Scan.find(page, next, Math.min(endTags.end(), next + 200), '>');
        return Scan.startsWith(page, next, close, "<script")
                ? Scan.contains(page, next, close, "math/")
                : preview && Scan.startsWith(page, next, close, "<") && isMathJax2(next, close);
    }

    private boolean isMathJax2(int tagFrom, int tagTo) {
        return Scan.contains(attributes.page, tagFrom, tagTo, "mathjax")
                || Scan.contains(attributes.page, tagFrom, tagTo, "mjx-chtml");
    }
}
