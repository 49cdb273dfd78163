/** Parquet files, written with the Parquet library's parts that need no Hadoop. */
@NullMarked
package io.warcflow.app.parquet;

import org.jspecify.annotations.NullMarked;
