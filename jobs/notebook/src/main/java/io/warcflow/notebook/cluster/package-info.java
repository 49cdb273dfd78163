/** Where a notebook's jobs run. */
@NullMarked
package io.warcflow.notebook.cluster;

import org.jspecify.annotations.NullMarked;
