/** The Flink source that cuts files into byte ranges and reads them with any {@code RangeFormat}. */
@NullMarked
package io.warcflow.files.source;

import org.jspecify.annotations.NullMarked;
