/** Flink metrics that several connectors share. They count an attempt's work, and are no part of a checkpoint. */
@NullMarked
package io.warcflow.files.metrics;

import org.jspecify.annotations.NullMarked;
