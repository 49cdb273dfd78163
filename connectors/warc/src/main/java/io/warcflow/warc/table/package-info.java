/** Archives as a table of Flink SQL. Nothing outside this package needs Flink's table classes. */
@NullMarked
package io.warcflow.warc.table;

import org.jspecify.annotations.NullMarked;
