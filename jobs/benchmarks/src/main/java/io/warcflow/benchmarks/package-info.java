/** Benchmarks. Each compares contenders that take turns within one run, so that the machine's speed cancels out. */
@NullMarked
package io.warcflow.benchmarks;

import org.jspecify.annotations.NullMarked;
