package io.warcflow.shards;

import io.warcflow.files.Counts;
import io.warcflow.files.Outcome;
import io.warcflow.files.Reject;
import io.warcflow.files.types.ValueType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * Packs records into batches by key and window. It keeps no state: it sends what it holds before each barrier, and a
 * window's records before the watermark that closes it.
 */
final class Batcher<T> extends AbstractStreamOperator<Batch> implements OneInputStreamOperator<Outcome<T>, Batch> {
    private static final long serialVersionUID = 1;

    static final OutputTag<Outcome<Void>> OTHER_OUTCOMES =
            new OutputTag<>("other-outcomes", ValueType.outcomesOf(Types.VOID));

    private static final int FULL_BATCH = 256 << 10;

    /** Over all batches. Their arrays may take twice that. */
    private static final long MOST_BYTES = 24 << 20;

    private static final int BYTES_OF_AN_EMPTY_BATCH = 256;

    private record Group(String key, long windowStart) {}

    private final KeySelector<T, String> keyOf;
    private final @Nullable KeySelector<T, Long> timeOf;
    private final FileForm<T> form;
    private final long windowSize;
    private final boolean countReads;

    private transient Map<Group, Growing> batches;
    private transient long heldBytes;
    private transient long earliestStart;
    private transient long read;

    Batcher(
            KeySelector<T, String> keyOf,
            @Nullable KeySelector<T, Long> timeOf,
            FileForm<T> form,
            long windowSize,
            boolean countReads) {
        this.keyOf = keyOf;
        this.timeOf = timeOf;
        this.form = form;
        this.windowSize = windowSize;
        this.countReads = countReads;
        this.chainingStrategy = ChainingStrategy.ALWAYS;
    }

    @Override
    public void open() throws Exception {
        super.open();
        batches = new HashMap<>();
        earliestStart = Timestamps.LAST;
    }

    @Override
    public void processElement(StreamRecord<Outcome<T>> element) throws Exception {
        if (!(element.getValue() instanceof Outcome.Value<T> value)) {
            other(element.getValue().passOn());
            return;
        }
        read++;
        T record = value.value();
        String key = keyOf.getKey(record);
        Long time =
                timeOf != null ? timeOf.getKey(record) : element.hasTimestamp() ? (Long) element.getTimestamp() : null;
        if (key == null) {
            reject(record, "missing-key", "A record has no key.");
        } else if (time == null || time < Timestamps.FIRST || time > Timestamps.LAST) {
            reject(record, "bad-time", "A record has no time within the years 0000 to 9999.");
        } else {
            add(new Group(key, TimeWindow.around(time, windowSize).start()), record);
        }
    }

    private void add(Group group, T record) throws IOException {
        Growing batch = batches.get(group);
        if (batch == null) {
            batch = new Growing();
            batches.put(group, batch);
            heldBytes += BYTES_OF_AN_EMPTY_BATCH + 2L * group.key.length();
            earliestStart = Math.min(earliestStart, group.windowStart);
        }
        long before = batch.weight();
        form.pack(record, batch);
        batch.endRecord();
        heldBytes += batch.weight() - before;
        if (batch.weight() >= FULL_BATCH) {
            send(group, batch);
            batches.remove(group);
        }
        if (heldBytes >= MOST_BYTES) {
            sendAll();
        }
    }

    private void send(Group group, Growing batch) {
        heldBytes -= batch.weight() + BYTES_OF_AN_EMPTY_BATCH + 2L * group.key.length();
        output.collect(new StreamRecord<>(batch.toBatch(group)));
    }

    private void sendAll() {
        batches.forEach(this::send);
        batches.clear();
        earliestStart = Timestamps.LAST;
        if (countReads && read > 0) {
            other(Outcome.counted(Counts.READ, read));
        }
        read = 0;
    }

    private void reject(T record, String reason, String message) {
        other(Outcome.rejected(new Reject(reason, message, null, null, null, null, String.valueOf(record))));
    }

    private void other(Outcome<Void> outcome) {
        output.collect(OTHER_OUTCOMES, new StreamRecord<>(outcome));
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        if (mark.getTimestamp() >= earliestStart + windowSize - 1) {
            sendAll();
        }
        super.processWatermark(mark);
    }

    /** Downstream, the watermark goes on without an idle subtask, and would make what that holds late. */
    @Override
    public void processWatermarkStatus(WatermarkStatus status) throws Exception {
        sendAll();
        super.processWatermarkStatus(status);
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        sendAll();
    }

    @Override
    public void finish() {
        sendAll();
    }

    /** A batch that is being filled. Unlike {@link ByteArrayOutputStream}, it takes no lock for each write. */
    private static final class Growing extends OutputStream {
        private byte[] bytes = new byte[64];
        private int length;
        private int[] ends = new int[4];
        private int records;

        @Override
        public void write(int b) {
            makeRoom(1);
            bytes[length++] = (byte) b;
        }

        @Override
        public void write(byte[] from, int offset, int count) {
            makeRoom(count);
            System.arraycopy(from, offset, bytes, length, count);
            length += count;
        }

        private void makeRoom(int count) {
            if (bytes.length - length < count) {
                bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, length + count));
            }
        }

        void endRecord() {
            if (records == ends.length) {
                ends = Arrays.copyOf(ends, 2 * records);
            }
            ends[records++] = length;
        }

        long weight() {
            return length + (long) Integer.BYTES * records;
        }

        Batch toBatch(Group group) {
            return new Batch(group.key, group.windowStart, Arrays.copyOf(ends, records), Arrays.copyOf(bytes, length));
        }
    }
}
