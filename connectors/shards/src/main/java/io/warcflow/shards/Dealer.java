package io.warcflow.shards;

import java.util.Objects;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Deals batches over shards, and tells those when their pane closes. All records of a key and pane pass one dealer, so
 * the shards are even however the input was spread, and the word to close cannot overtake a record.
 *
 * @param <K> what the stream of batches is keyed by
 */
abstract class Dealer<K> extends AbstractStreamOperator<Piece>
        implements OneInputStreamOperator<Batch, Piece>, Triggerable<K, VoidNamespace> {
    private static final long serialVersionUID = 1;

    final Layout layout;
    transient InternalTimerService<VoidNamespace> timers;

    private transient Routes routes;

    Dealer(Layout layout) {
        this.layout = layout;
    }

    @Override
    public void open() throws Exception {
        super.open();
        timers = getInternalTimerService("panes", VoidNamespaceSerializer.INSTANCE, this);

        routes = new Routes(getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks(), layout.shards());
    }

    /** Deals a batch of a key that has this tally in the pane, and returns the new one. */
    final Tally deal(Batch batch, int pane, @Nullable Tally tally) {
        return Objects.requireNonNullElse(tally, Tally.NONE).deal(batch, layout, (shard, before, chunk) -> {
            ShardId id = routes.id(batch.key(), batch.windowStart(), pane, shard);
            output.collect(new StreamRecord<>(new Piece.Records(id, before, chunk)));
        });
    }

    /** Tells a key's shards that they have all their records. {@code filesInPane} is that of {@link Piece.Close}. */
    final void closeShards(String key, long windowStart, int pane, Tally tally, int filesInPane) {
        int shards = layout.shards() > 0 ? layout.shards() : tally.opened();
        for (int shard = 0; shard < tally.opened(); shard++) {
            output.collect(
                    new StreamRecord<>(new Piece.Close(routes.id(key, windowStart, pane, shard), shards, filesInPane)));
        }
    }
}
