package io.warcflow.files.output;

import java.io.Serializable;
import org.apache.flink.api.common.serialization.BulkWriter;

/**
 * The form of a job's data files.
 *
 * @param suffix what their names end in, such as {@code .jsonl.gz}
 */
public record FileFormat<T>(String suffix, BulkWriter.Factory<T> writers) implements Serializable {}
