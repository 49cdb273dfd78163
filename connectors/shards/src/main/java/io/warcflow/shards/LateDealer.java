package io.warcflow.shards;

import io.warcflow.files.Pause;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Gathers a window's late records, of all keys, for a while, and closes them as its next pane. It is keyed by window, so
 * that panes are numbered without gaps and each has one manifest. A window that had late records keeps one number in
 * state for good.
 */
final class LateDealer extends Dealer<Long> {
    private static final long serialVersionUID = 1;

    private transient ValueState<Integer> lastPane;

    /** For each key in the open pane. */
    private transient MapState<String, Tally> tallies;

    /** When the open pane closes; absent if none is open. */
    private transient ValueState<Long> due;

    private transient Counter late;

    LateDealer(Layout layout) {
        super(layout);
    }

    @Override
    public void open() throws Exception {
        super.open();
        late = getMetricGroup().counter("lateRecords");
        tallies = getKeyedStateStore().getMapState(new MapStateDescriptor<>("tallies", Types.STRING, Tally.TYPE));
        lastPane = getKeyedStateStore().getState(new ValueStateDescriptor<>("last-pane", Types.INT));
        due = getKeyedStateStore().getState(new ValueStateDescriptor<>("due", Types.LONG));
    }

    @Override
    public void processElement(StreamRecord<Batch> element) throws Exception {
        if (due.value() == null) {
            lastPane.update(Objects.requireNonNullElse(lastPane.value(), 0) + 1);
            due.update(timers.currentProcessingTime() + layout.lateDelay());
            timers.registerProcessingTimeTimer(VoidNamespace.INSTANCE, due.value());
            // The end of a run, or of the input, does not wait for the clock.
            timers.registerEventTimeTimer(VoidNamespace.INSTANCE, Pause.WATERMARK);
        }
        Batch batch = element.getValue();
        late.inc(batch.records());
        tallies.put(batch.key(), deal(batch, lastPane.value(), tallies.get(batch.key())));
    }

    @Override
    public void onEventTime(InternalTimer<Long, VoidNamespace> timer) throws Exception {
        timers.deleteProcessingTimeTimer(VoidNamespace.INSTANCE, due.value());
        close(timer.getKey());
    }

    @Override
    public void onProcessingTime(InternalTimer<Long, VoidNamespace> timer) throws Exception {
        timers.deleteEventTimeTimer(VoidNamespace.INSTANCE, Pause.WATERMARK);
        close(timer.getKey());
    }

    private void close(long windowStart) throws Exception {
        int files = 0;
        for (Tally tally : tallies.values()) {
            files += tally.opened();
        }
        for (Map.Entry<String, Tally> tally : tallies.entries()) {
            closeShards(tally.getKey(), windowStart, lastPane.value(), tally.getValue(), files);
        }
        tallies.clear();
        due.clear();
    }
}
