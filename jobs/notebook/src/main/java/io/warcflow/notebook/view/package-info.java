/** Results as tables and charts. */
@NullMarked
package io.warcflow.notebook.view;

import org.jspecify.annotations.NullMarked;
