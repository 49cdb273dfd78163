/** Files by key, window and shard. Start at {@code ShardedSink}. */
@NullMarked
package io.warcflow.shards;

import org.jspecify.annotations.NullMarked;
