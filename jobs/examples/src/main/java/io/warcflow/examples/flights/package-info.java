/** The example that counts delayed flights by airline. */
@NullMarked
package io.warcflow.examples.flights;

import org.jspecify.annotations.NullMarked;
