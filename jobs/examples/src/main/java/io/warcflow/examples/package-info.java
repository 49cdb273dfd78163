/** Jobs of a user's own, on the connectors. */
@NullMarked
package io.warcflow.examples;

import org.jspecify.annotations.NullMarked;
