package io.warcflow.examples.totals;

import io.warcflow.files.Outcome;
import java.io.IOException;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.operators.sorted.state.BatchExecutionKeyedStateBackend;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Adds up partial totals in keyed state, and gives each key's total once the input is complete.
 *
 * <p>A total leaves the state as it is emitted, so a restore from the last checkpoint, which ends the input again,
 * repeats nothing. Word of completion needs no state: an aligned barrier that follows it also follows the end of
 * every input, and so {@link #finish}.
 *
 * <p>In batch mode, in which notebooks run, the state holds one key at a time, and a timer tells when that key ends.
 */
final class Summer extends AbstractStreamOperator<Outcome<Total>>
        implements TwoInputStreamOperator<Total, Boolean, Outcome<Total>>, Triggerable<String, VoidNamespace> {
    private static final long serialVersionUID = 1;

    private final ValueStateDescriptor<Long> descriptor = new ValueStateDescriptor<>("totals", Types.LONG);

    private transient ValueState<Long> sum;
    private transient boolean complete;
    private transient @Nullable InternalTimerService<VoidNamespace> endsOfKeys;

    @Override
    public void open() throws Exception {
        super.open();
        sum = getPartitionedState(descriptor);
        if (getKeyedStateBackend() instanceof BatchExecutionKeyedStateBackend) {
            endsOfKeys = getInternalTimerService("ends", VoidNamespaceSerializer.INSTANCE, this);
        }
    }

    @Override
    public void processElement1(StreamRecord<Total> partial) throws IOException {
        Long before = sum.value();
        if (before == null && endsOfKeys != null) {
            endsOfKeys.registerEventTimeTimer(VoidNamespace.INSTANCE, Long.MAX_VALUE);
        }
        sum.update((before == null ? 0 : before) + partial.getValue().count());
    }

    @Override
    public void processElement2(StreamRecord<Boolean> word) {
        complete = word.getValue();
    }

    @Override
    public void onEventTime(InternalTimer<String, VoidNamespace> endOfKey) throws IOException {
        emit(endOfKey.getKey(), sum);
    }

    @Override
    public void onProcessingTime(InternalTimer<String, VoidNamespace> neverSet) {}

    @Override
    public void finish() throws Exception {
        if (complete && endsOfKeys == null) {
            this.<String>getKeyedStateBackend()
                    .applyToAllKeys(VoidNamespace.INSTANCE, VoidNamespaceSerializer.INSTANCE, descriptor, this::emit);
        }
    }

    private void emit(String key, ValueState<Long> total) throws IOException {
        output.collect(new StreamRecord<>(Outcome.of(new Total(key, total.value()))));
        total.clear();
    }
}
