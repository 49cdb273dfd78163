package io.warcflow.shards;

import io.warcflow.files.output.Compression;

/**
 * All that is known of a file when it is named.
 *
 * @param key as the user's function gave it, not yet fit for a file name
 * @param pane 0 for the records that came on time, and from 1 for each further set of files of the window
 * @param shard from 0 to {@code shards - 1}
 * @param host the machine that writes the file
 * @param thread the thread that writes it
 */
public record ShardFile(
        String key,
        TimeWindow window,
        int pane,
        int shard,
        int shards,
        Compression compression,
        String host,
        String thread) {}
