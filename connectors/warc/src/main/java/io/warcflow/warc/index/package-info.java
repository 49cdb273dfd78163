/** Indexes of web archives: writing CDXJ, and fetching the records that rows of an index name. */
@NullMarked
package io.warcflow.warc.index;

import org.jspecify.annotations.NullMarked;
