package io.warcflow.examples.flights.bigquery;

import static java.util.Objects.requireNonNull;

import com.google.cloud.flink.bigquery.common.config.BigQueryConnectOptions;
import com.google.cloud.flink.bigquery.source.config.BigQueryReadOptions;
import com.google.cloud.flink.bigquery.source.enumerator.BigQuerySourceEnumState;
import com.google.cloud.flink.bigquery.source.split.BigQuerySourceSplit;
import com.google.cloud.flink.bigquery.source.split.assigner.BigQuerySourceSplitAssigner;
import java.util.List;
import java.util.function.Supplier;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.jspecify.annotations.Nullable;

/**
 * Hands the streams that the connector plans to the readers that ask. The connector's own enumerator keeps a reader
 * waiting after it has told it to end, and so gives it the streams that a failed reader hands back.
 */
final class Streams implements SplitEnumerator<BigQuerySourceSplit, BigQuerySourceEnumState> {
    private final SplitEnumeratorContext<BigQuerySourceSplit> context;
    private final Supplier<BigQuerySourceSplitAssigner> planner;
    private @Nullable BigQuerySourceSplitAssigner assigner;

    Streams(SplitEnumeratorContext<BigQuerySourceSplit> context, Supplier<BigQuerySourceSplitAssigner> planner) {
        this.context = context;
        this.planner = planner;
    }

    /** Opens a read session, unless the state has one. */
    static BigQuerySourceSplitAssigner plan(TableQuery query, StorageEndpoint endpoint, BigQuerySourceEnumState state) {
        BigQueryReadOptions options = BigQueryReadOptions.builder()
                .setBigQueryConnectOptions(BigQueryConnectOptions.builder()
                        .setProjectId(query.project())
                        .setDataset(query.dataset())
                        .setTable(query.table())
                        .setTestingBigQueryServices(() -> new Sessions(query, endpoint))
                        .build())
                .setColumnNames(Columns.NAMES)
                .setRowRestriction(query.filter())
                .build();
        BigQuerySourceSplitAssigner assigner = BigQuerySourceSplitAssigner.createBounded(options, state);
        // The connector passes its client through a static field, where two jobs would get each other's.
        synchronized (Streams.class) {
            assigner.openAndDiscoverSplits();
        }
        return assigner;
    }

    /** Planning waits for the server, which only the coordinator's own thread may do. */
    @Override
    public void start() {
        assigner = planner.get();
    }

    @Override
    public void handleSplitRequest(int subtask, @Nullable String host) {
        if (context.registeredReaders().containsKey(subtask)) {
            requireNonNull(assigner)
                    .getNext()
                    .ifPresentOrElse(
                            split -> context.assignSplit(split, subtask), () -> context.signalNoMoreSplits(subtask));
        }
    }

    @Override
    public void addSplitsBack(List<BigQuerySourceSplit> splits, int subtask) {
        requireNonNull(assigner).addSplitsBack(splits);
    }

    @Override
    public void addReader(int subtask) {}

    @Override
    public BigQuerySourceEnumState snapshotState(long checkpointId) {
        return requireNonNull(assigner).snapshotState(checkpointId);
    }

    @Override
    public void close() {}
}
