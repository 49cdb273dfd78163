package io.warcflow.pages;

import java.util.List;

import io.warcflow.pages.TextBuffer.Gap;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.select.NodeFilter;

/** Gathers the title and the visible text from the pieces of one page, in order. */
final class VisibleText implements NodeFilter {
    private final TextBuffer title = new TextBuffer();
    private final TextBuffer text = new TextBuffer();
    private boolean titleEnded;
    private int preformattedDepth;

    Page finish() {
        return new Statements().page(title.finish(), Text.of(text.finish()), List.of());
    }

    @Override
    public FilterResult head(Node node, int depth) {
        if (node instanceof TextNode words) {
            append(words.getWholeText());
        } else if (node instanceof DataNode raw) {
            append(raw.getWholeData());
        } else if (node instanceof Element element) {
            if (!titleEnded && element.elementIs("title", Parser.NamespaceHtml)) {
                title.appendCollapsed(element.wholeText());
                titleEnded = !HtmlPieces.endsLater(element);
            }
            if (Visibility.isHidden(element)) {
                return FilterResult.SKIP_ENTIRELY;
            }
            preformattedDepth += isPreformatted(element) ? 1 : 0;
            if (element.nameIs("br")) {
                text.lineBreak();
            } else if (!HtmlPieces.beganEarlier(element)) {
                text.gap(gapAround(element));
            }
        }
        return FilterResult.CONTINUE;
    }

    @Override
    public FilterResult tail(Node node, int depth) {
        if (node instanceof Element element) {
            preformattedDepth -= isPreformatted(element) ? 1 : 0;
            if (!HtmlPieces.endsLater(element)) {
                text.gap(gapAround(element));
            }
        }
        return FilterResult.CONTINUE;
    }

    private void append(String words) {
        if (preformattedDepth > 0) {
            text.appendVerbatim(words);
        } else {
            text.appendCollapsed(words);
        }
    }

    private static boolean isPreformatted(Element element) {
        return switch (element.normalName()) {
            case "pre", "listing", "xmp", "plaintext" -> true;
            default -> false;
        };
    }

    private static Gap gapAround(Element element) {
        return switch (element.normalName()) {
            case "p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "address", "figure", "hr" -> Gap.PARAGRAPH;
            case "div", "center", "main", "article", "section", "aside", "nav", "header", "footer" -> Gap.PARAGRAPH;
            case "pre", "listing", "xmp", "plaintext", "table", "form", "fieldset", "details", "dialog" ->
                Gap.PARAGRAPH;
            case "ul", "ol", "dl", "menu", "dir" ->
                element.parent() != null && element.parent().nameIs("li") ? Gap.LINE : Gap.PARAGRAPH;
            case "li", "dt", "dd", "tr", "caption", "figcaption", "summary", "legend", "option", "textarea" -> Gap.LINE;
            case "td", "th" -> Gap.CELL;
            case "button", "select", "input", "svg", "text" -> Gap.SPACE;
            default -> Gap.NONE;
        };
    }
}
