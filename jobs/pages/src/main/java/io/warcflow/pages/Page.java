package io.warcflow.pages;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a reader sees of a web page, and what the page states of itself. No text holds a NUL or a lone surrogate.
 *
 * @param title "" if the page has none
 * @param language the declared one, as a lower-case primary subtag such as {@code de}
 * @param published in ISO 8601: a date, or an instant in UTC if the page gives time and offset
 * @param links the distinct http and https addresses that the page links to; empty unless they were asked for
 */
public record Page(
        String title,
        Text text,
        @Nullable String language,
        @Nullable String description,
        @Nullable String author,
        @Nullable String published,
        List<String> links) {}
