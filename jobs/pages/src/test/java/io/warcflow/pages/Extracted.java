package io.warcflow.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warcflow.pages.PageOptions.Feature;
import java.net.URL;
import java.util.stream.Stream;

/** Short ways to extract a page that is written as a string. */
final class Extracted {
    static final String URL = "https://example.org/walks/today";

    private Extracted() {}

    static Page page(String html, PageOptions options) {
        byte[] bytes = html.getBytes(UTF_8);
        return PageExtractor.create(options)
                .extract(bytes, 0, bytes.length, PageType.HTML, "text/html;charset=utf-8", URL);
    }

    static String main(String html, Feature... features) {
        return page(html, PageOptions.of(features)).text().toString();
    }

    static String all(String html, Feature... more) {
        return main(
                html,
                Stream.concat(Stream.of(Feature.ALL_TEXT), Stream.of(more)).toArray(Feature[]::new));
    }
}
