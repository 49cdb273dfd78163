/** SQL over web archives. */
@NullMarked
package io.warcflow.sql;

import org.jspecify.annotations.NullMarked;
