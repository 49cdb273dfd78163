/** From pages and lines to bulk actions, and from acknowledgements to rows. */
@NullMarked
package io.warcflow.app.search;

import org.jspecify.annotations.NullMarked;
