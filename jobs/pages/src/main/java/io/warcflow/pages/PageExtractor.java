package io.warcflow.pages;

import org.jspecify.annotations.Nullable;

/**
 * Finds the title and text of pages. An instance is for one thread.
 *
 * <pre>{@code
 * var extractor = PageExtractor.create();
 * Optional<Page> page = PageType.of(contentType).map(type -> extractor.extract(bytes, type, contentType));
 * }</pre>
 */
public interface PageExtractor {
    /**
     * Reads one page. Any bytes give a result: what cannot be decoded becomes U+FFFD.
     *
     * @param contentType the raw Content-Type header, for its charset
     */
    Page extract(byte[] bytes, PageType type, @Nullable String contentType);

    /** Returns a new extractor. */
    static PageExtractor create() {
        return new JsoupExtractor(JsoupExtractor.PIECE_CHARS);
    }
}
