package io.warcflow.shards;

import io.warcflow.files.UsageException;
import java.io.Serializable;
import java.time.Duration;

/**
 * Names the files of a sharded sink. A function of your own must give distinct names to files that differ in key,
 * window, pane or shard, and should pass the key through {@link #safe}.
 */
@FunctionalInterface
public interface FileNaming extends Serializable {
    /** The file's path relative to the output folder, with {@code /} between folders. */
    String name(ShardFile file);

    /** Names such as {@code a-winMaxTs-2023-01-20T10_48_04.999Z-shard-0-of-4.txt}, plus the compression's suffix. */
    static FileNaming standard() {
        return template("{key}-winMaxTs-{maxTs}-shard-{shard}-of-{shards}.txt", Duration.ofMillis(1), 0);
    }

    /**
     * Names from a template such as <code>{key}/{date}/{start}-{shard}.jsonl</code>. Its fields are key, start, end,
     * maxTs, date, hour, pane, shard, shards, compression, host and thread. If it lacks the pane, late files get
     * {@code -pane-N} before their extension; if it lacks the compression, that suffix comes last.
     *
     * @param shards 0 if the sink chooses
     * @throws UsageException if two files could get one name, or a file would be hidden or outside the folder
     */
    static FileNaming template(String template, Duration window, int shards) {
        return NameTemplate.parse(template, window, shards);
    }

    /** Any key as a visible part of a name, of at most 100 bytes, that no other key has. */
    static String safe(String key) {
        return SafeKeys.encode(key, SafeKeys.MAX_BYTES);
    }
}
