/** Reading subscriptions and publishing to topics. */
@NullMarked
package io.warcflow.pubsub;

import org.jspecify.annotations.NullMarked;
