/** The command line: one class for each command. */
@NullMarked
package io.warcflow.app;

import org.jspecify.annotations.NullMarked;
