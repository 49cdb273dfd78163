/** The example that counts words. */
@NullMarked
package io.warcflow.examples.wordcount;

import org.jspecify.annotations.NullMarked;
