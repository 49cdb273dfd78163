/** Trains the extractor's model, and judges it on sites that it has not seen. */
@NullMarked
package io.warcflow.benchmarks.training;

import org.jspecify.annotations.NullMarked;
