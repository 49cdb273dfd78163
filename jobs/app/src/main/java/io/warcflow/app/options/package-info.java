/** Options that several commands share. */
@NullMarked
package io.warcflow.app.options;

import org.jspecify.annotations.NullMarked;
