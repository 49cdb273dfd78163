/** Building a pipeline step by step, and looking at any step. */
@NullMarked
package io.warcflow.notebook;

import org.jspecify.annotations.NullMarked;
