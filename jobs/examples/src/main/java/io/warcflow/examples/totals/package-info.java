/** Exact counts by key, given once, at the end of the input. */
@NullMarked
package io.warcflow.examples.totals;

import org.jspecify.annotations.NullMarked;
