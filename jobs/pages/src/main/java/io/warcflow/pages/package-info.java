/** Turns the bytes of a web page into its title and text. Start at {@link io.warcflow.pages.PageExtractor}. */
@NullMarked
package io.warcflow.pages;

import org.jspecify.annotations.NullMarked;
