/** Versioned binary forms of our immutable values, and the Flink types and serializers that use them. */
@NullMarked
package io.warcflow.files.types;

import org.jspecify.annotations.NullMarked;
