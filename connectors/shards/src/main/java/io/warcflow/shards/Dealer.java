package io.warcflow.shards;

import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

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

    /** By the records' key, for the open pane. */
    private transient MapState<String, Tally> tallies;

    private transient Routes routes;

    Dealer(Layout layout) {
        this.layout = layout;
    }

    @Override
    public void open() throws Exception {
        super.open();
        timers = getInternalTimerService("panes", VoidNamespaceSerializer.INSTANCE, this);
        tallies = getKeyedStateStore().getMapState(new MapStateDescriptor<>("tallies", Types.STRING, Tally.TYPE));
        routes = new Routes(getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks(), layout.shards());
    }

    /** Returns whether these were the first records of their key in the pane. */
    final boolean deal(Batch batch, int pane) throws Exception {
        Tally before = Objects.requireNonNullElse(tallies.get(batch.key()), Tally.NONE);
        tallies.put(batch.key(), before.deal(batch, layout, (shard, chunk) -> {
            ShardId id = routes.id(batch.key(), batch.windowStart(), pane, shard);
            output.collect(new StreamRecord<>(new Piece.Records(id, before.batches(), chunk)));
        }));
        return before.batches() == 0;
    }

    final void closePane(long windowStart, int pane) throws Exception {
        int files = 0;
        if (pane > 0) {
            for (Tally tally : tallies.values()) {
                files += tally.opened();
            }
        }
        for (Map.Entry<String, Tally> tally : tallies.entries()) {
            int opened = tally.getValue().opened();
            for (int shard = 0; shard < opened; shard++) {
                ShardId id = routes.id(tally.getKey(), windowStart, pane, shard);
                output.collect(
                        new StreamRecord<>(new Piece.Close(id, layout.shards() > 0 ? layout.shards() : opened, files)));
            }
        }
        tallies.clear();
    }
}
