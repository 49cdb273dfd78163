package io.warcflow.pages;

import org.jspecify.annotations.Nullable;

/**
 * What a reader sees of a web page. Title and text hold no NULs and no lone surrogates.
 *
 * @param title the title, or "" if the page has none
 * @param text the visible text, with a blank line between paragraphs
 * @param language the language of the text, or null if it is not known
 */
public record Page(String title, String text, @Nullable String language) {}
