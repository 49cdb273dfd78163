/** What a run shows: messages, progress and the closing table. */
@NullMarked
package io.warcflow.app.console;

import org.jspecify.annotations.NullMarked;
