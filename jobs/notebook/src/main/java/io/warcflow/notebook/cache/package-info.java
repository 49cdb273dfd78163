/** Keeps computed streams in files, and puts those in the place of the steps that made them. */
@NullMarked
package io.warcflow.notebook.cache;

import org.jspecify.annotations.NullMarked;
