/** The output folder: writers that stage files, and the one finisher that commits them and writes the summary. */
@NullMarked
package io.warcflow.files.output;

import org.jspecify.annotations.NullMarked;
