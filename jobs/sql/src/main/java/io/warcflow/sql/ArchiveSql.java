package io.warcflow.sql;

import io.warcflow.files.RejectHandler;
import io.warcflow.files.UsageException;
import io.warcflow.warc.WarcSource;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Row;

/**
 * SQL over archives, as a step of a DataStream job.
 *
 * <pre>{@code
 * DataStream<Row> hosts = ArchiveSql.query(env, "SELECT host, count(*) FROM records GROUP BY host", "crawls/");
 * }</pre>
 */
public final class ArchiveSql {
    private ArchiveSql() {}

    /**
     * The final rows of a query over the table {@code records}, at the environment's present parallelism. The
     * environment is left as it was. Damaged input fails the job, and so does a restore from a checkpoint.
     *
     * @throws UsageException if the query is wrong, or an input matches nothing
     */
    public static DataStream<Row> query(StreamExecutionEnvironment env, String query, String... inputs) {
        return query(env, query, RejectHandler.fail(), inputs);
    }

    /** As the other, with the caller's own way to deal with damage, such as {@link RejectHandler#log}. */
    public static DataStream<Row> query(
            StreamExecutionEnvironment env, String query, RejectHandler onReject, String... inputs) {
        if (inputs.length == 0) {
            throw new UsageException("Name an input (a file, folder, glob or address) after the query.");
        }
        return Query.plan(
                        env,
                        query,
                        (planning, scan, type) -> planning.fromSource(
                                scan.rows(scan.narrow(WarcSource.builder(inputs))
                                        .onReject(onReject)
                                        .buildOutcomes()),
                                WatermarkStrategy.noWatermarks(),
                                "Read archives",
                                type))
                .rows();
    }
}
