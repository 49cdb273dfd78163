/** The WARC source and its records. Start at {@link io.warcflow.warc.WarcSource}. */
@NullMarked
package io.warcflow.warc;

import org.jspecify.annotations.NullMarked;
