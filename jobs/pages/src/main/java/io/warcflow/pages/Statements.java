package io.warcflow.pages;

import java.util.List;
import java.util.function.Supplier;

/** What one page states of itself. The parser reports each thing in the page's order, with entities decoded. */
public final class Statements {
    /** The {@code lang} or {@code xml:lang} of {@code html}, and then of {@code body}. */
    public void lang(String value) {}

    /** A {@code meta} element, once for each of its {@code name}, {@code property}, {@code itemprop} and {@code http-equiv}, in lower case. */
    public void meta(String key, Supplier<String> content) {}

    /** A script of the type {@code application/ld+json}. The bytes may be malformed, and are valid until the page is done. */
    public void linkedData(byte[] utf8, int from, int to) {}

    /** The {@code datetime}, {@code content} or {@code title} of an element that {@code itemprop}, {@code pubdate} or the class {@code published} marks as the date of publication. */
    public void publishedElement(String value) {}

    /** The text of the first element with {@code rel=author} or {@code itemprop=author}. */
    public void authorElement(String text) {}

    /** The page, given the text of its {@code title} element. */
    Page page(String title, Text text, List<String> links) {
        return new Page(title, text, null, null, null, null, links);
    }
}
