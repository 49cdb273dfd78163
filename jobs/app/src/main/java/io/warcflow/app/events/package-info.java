/** Finds the key and the time of events, for {@code shard}. */
@NullMarked
package io.warcflow.app.events;

import org.jspecify.annotations.NullMarked;
