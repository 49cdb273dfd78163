/** Text files as lines: reading them in ranges, and writing them. */
@NullMarked
package io.warcflow.files.lines;

import org.jspecify.annotations.NullMarked;
