/** Header fields, HTTP messages and their payloads, as crawlers really store them. No Flink. */
@NullMarked
package io.warcflow.warc.http;

import org.jspecify.annotations.NullMarked;
