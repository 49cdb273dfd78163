/** From the bytes of a page to its outline, in one pass. Internal: use {@link io.warcflow.pages.PageExtractor}. */
@NullMarked
package io.warcflow.pages.html;

import org.jspecify.annotations.NullMarked;
