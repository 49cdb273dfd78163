package io.warcflow.examples.totals;

import io.warcflow.files.Counts;
import io.warcflow.files.Outcome;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Adds up keys, skips and counts before the shuffle. It has no state to restore or rescale, because it sends on all
 * that it holds before each barrier and at its end.
 */
final class Combiner extends AbstractStreamOperator<Outcome<Total>>
        implements OneInputStreamOperator<Outcome<String>, Outcome<Total>> {
    private static final long serialVersionUID = 1;

    /** About how many bytes of heap the keys may take. */
    private static final long BUDGET = 16 << 20;

    private static final int BYTES_OF_AN_ENTRY = 110;

    private transient Map<String, long[]> keys;
    private transient long held;
    private transient Counts skips;
    private transient Counts counts;

    Combiner() {
        chainingStrategy = ChainingStrategy.ALWAYS;
    }

    @Override
    public void open() throws Exception {
        super.open();
        clear();
    }

    @Override
    public void processElement(StreamRecord<Outcome<String>> element) {
        Outcome<String> outcome = element.getValue();
        if (outcome instanceof Outcome.Value<String> key) {
            add(key.value());
        } else if (outcome instanceof Outcome.Skipped<String> skipped) {
            skips.add(skipped.reason(), 1);
        } else if (outcome instanceof Outcome.Counted<String> counted && !showsProgress(counted.name())) {
            counts.add(counted.name(), counted.amount());
        } else {
            emit(outcome.passOn());
        }
    }

    private static boolean showsProgress(String count) {
        return count.equals(Counts.READ) || count.equals(Counts.BYTES) || count.equals(Counts.FILES);
    }

    private void add(String key) {
        long[] count = keys.get(key);
        if (count != null) {
            count[0]++;
            return;
        }
        keys.put(key, new long[] {1});
        held += BYTES_OF_AN_ENTRY + 2L * key.length();
        if (held > BUDGET) {
            flush();
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        flush();
    }

    @Override
    public void finish() {
        flush();
    }

    private void flush() {
        keys.forEach((key, count) -> emit(Outcome.of(new Total(key, count[0]))));
        skips.toMap().forEach((reason, amount) -> emit(Outcome.counted(Counts.name(Counts.SKIPPED, reason), amount)));
        counts.toMap().forEach((name, amount) -> emit(Outcome.counted(name, amount)));
        clear();
    }

    private void clear() {
        keys = new HashMap<>();
        held = 0;
        skips = new Counts();
        counts = new Counts();
    }

    private void emit(Outcome<Total> outcome) {
        output.collect(new StreamRecord<>(outcome));
    }
}
