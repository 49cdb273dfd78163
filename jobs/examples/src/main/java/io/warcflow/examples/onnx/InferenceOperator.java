package io.warcflow.examples.onnx;

import io.warcflow.files.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Has no state, since no input waits in it across a checkpoint's barrier. Timers run on the task's thread too. */
final class InferenceOperator<K, I, O> extends AbstractStreamOperator<Outcome<Tuple2<K, O>>>
        implements OneInputStreamOperator<Outcome<Tuple2<K, I>>, Outcome<Tuple2<K, O>>> {
    private static final long serialVersionUID = 1;

    /** How long a slow stream's input waits for others to share its batch. */
    private static final long LONGEST_WAIT_MILLIS = 1000;

    private final OnnxModel model;
    private final Inference<I, O> inference;
    private final int batchSize;
    private final TypeSerializer<K> keys;

    private transient @Nullable LoadedModel loaded;
    private transient Batch batch;
    private transient float[] row;
    private transient List<StreamRecord<K>> waiting;
    private transient boolean timerSet;

    InferenceOperator(OnnxModel model, Inference<I, O> inference, int batchSize, TypeSerializer<K> keys) {
        this.model = model;
        this.inference = inference;
        this.batchSize = batchSize;
        this.keys = keys;
        setChainingStrategy(ChainingStrategy.ALWAYS);
    }

    @Override
    public void open() throws IOException {
        loaded = model.open();
        batch = new Batch(loaded, inference.shape(), batchSize);
        row = new float[batch.rowLength()];
        waiting = new ArrayList<>();
    }

    @Override
    public void processElement(StreamRecord<Outcome<Tuple2<K, I>>> element) throws IOException {
        if (!(element.getValue() instanceof Outcome.Value<Tuple2<K, I>> input)) {
            output.collect(timedAs(element, element.getValue().passOn()));
            return;
        }
        inference.encode(input.value().f1, row);
        batch.add(row);
        // With object reuse, the step before may change the key while it waits here.
        waiting.add(timedAs(element, keys.copy(input.value().f0)));
        if (batch.isFull()) {
            flush();
        } else if (!timerSet) {
            timerSet = true;
            long due = getProcessingTimeService().getCurrentProcessingTime() + LONGEST_WAIT_MILLIS;
            var unused = getProcessingTimeService().registerTimer(due, time -> {
                timerSet = false;
                flush();
            });
        }
    }

    /** A result must not be late where its input was not. */
    @Override
    public void processWatermark(Watermark mark) throws Exception {
        flush();
        super.processWatermark(mark);
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) throws IOException {
        flush();
    }

    @Override
    public void finish() throws IOException {
        flush();
    }

    private void flush() throws IOException {
        if (waiting.isEmpty()) {
            return;
        }
        Iterator<float[]> results = batch.run().iterator();
        for (StreamRecord<K> key : waiting) {
            output.collect(timedAs(key, Outcome.of(Tuple2.of(key.getValue(), inference.decode(results.next())))));
        }
        waiting.clear();
    }

    private static <T> StreamRecord<T> timedAs(StreamRecord<?> original, T value) {
        return original.hasTimestamp() ? new StreamRecord<>(value, original.getTimestamp()) : new StreamRecord<>(value);
    }

    @Override
    public void close() throws Exception {
        try {
            super.close();
        } finally {
            if (loaded != null) {
                loaded.close();
            }
        }
    }
}
