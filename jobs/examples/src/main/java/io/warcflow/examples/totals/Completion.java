package io.warcflow.examples.totals;

import io.warcflow.files.Counts;
import io.warcflow.files.Outcome;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Says at the end of the input that every file was read whole. After a stop with {@code --drain} it says nothing. */
final class Completion extends AbstractStreamOperator<Boolean>
        implements OneInputStreamOperator<Outcome<Total>, Boolean> {
    private static final long serialVersionUID = 1;

    private final long files;

    private transient ListState<Total> state;
    private transient Counts seen;

    Completion(long files) {
        this.files = files;
    }

    static boolean concerns(Outcome<Total> outcome) {
        return outcome instanceof Outcome.Counted<Total> counted
                && (counted.name().equals(Counts.FILES) || counted.name().equals(Counts.GAPS));
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        state = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("seen", Total.TYPE));
        seen = new Counts();
        state.get().forEach(total -> seen.add(total.key(), total.count()));
    }

    @Override
    public void processElement(StreamRecord<Outcome<Total>> element) {
        if (element.getValue() instanceof Outcome.Counted<Total> counted) {
            seen.add(counted.name(), counted.amount());
        }
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        state.update(List.of(
                new Total(Counts.FILES, seen.get(Counts.FILES)), new Total(Counts.GAPS, seen.get(Counts.GAPS))));
    }

    @Override
    public void finish() {
        if (seen.get(Counts.FILES) >= files && seen.get(Counts.GAPS) == 0) {
            output.collect(new StreamRecord<>(true));
        }
    }
}
