package io.warcflow.pages;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the title and text of pages. An instance is for one thread. */
public final class PageExtractor {
    private final JsoupExtractor jsoup = new JsoupExtractor(JsoupExtractor.PIECE_CHARS);

    public static PageExtractor create() {
        return create(PageOptions.DEFAULT);
    }

    public static PageExtractor create(PageOptions options) {
        return new PageExtractor();
    }

    public Page extract(byte[] bytes, PageType type, @Nullable String contentType) {
        return extract(bytes, 0, bytes.length, type, contentType, null);
    }

    public Page extract(byte[] bytes, int from, int to, PageType type, @Nullable String contentType, @Nullable String url) {
        return jsoup.extract(Arrays.copyOfRange(bytes, from, to), type, contentType);
    }
}
