/** The file systems of an embedded run: Flink's plugins, and S3 set up as the AWS tools are. */
@NullMarked
package io.warcflow.app.storage;

import org.jspecify.annotations.NullMarked;
