/** Archive builders and real servers for tests. Nothing here shares code with the readers that it tests. */
@NullMarked
package io.warcflow.testing;

import org.jspecify.annotations.NullMarked;
