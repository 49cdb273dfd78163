package io.warcflow.pubsub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import io.warcflow.files.Counts;
import io.warcflow.files.Outcome;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Skips the messages whose id was seen within the horizon, and counts what is read.
 *
 * <p>Ids are kept as 128 bits of their SHA-256, in about a million buckets that are the keys of the state. A message
 * costs one read and one write, which also drops the bucket's expired ids; only a bucket has a timer, not each id.
 * Age is measured in the job's running time, since Flink's TTL would forget during downtime just what then comes again.
 */
final class Redeliveries extends AbstractStreamOperator<Outcome<PubSubMessage>>
        implements OneInputStreamOperator<PubSubMessage, Outcome<PubSubMessage>>, Triggerable<Integer, VoidNamespace> {
    private static final long serialVersionUID = 1;
    private static final int BUCKET_BITS = 20;

    /** An entry is two longs of fingerprint and the running time of the last delivery. The newest comes last. */
    private static final int ENTRY = 3;

    private final @Nullable String idAttribute;
    private final long horizon;
    private transient @Nullable ValueState<long[]> seen;
    private transient @Nullable ListState<Long> runningTimes;
    private transient @Nullable InternalTimerService<VoidNamespace> timers;
    private transient @Nullable Counter redeliveries;
    private transient long origin;
    private transient long read;

    Redeliveries(@Nullable String idAttribute, Duration horizon) {
        this.idAttribute = idAttribute;
        this.horizon = horizon.toMillis();
    }

    static int bucket(PubSubMessage message, @Nullable String idAttribute) {
        return fingerprint(message, idAttribute).getInt(16) >>> (Integer.SIZE - BUCKET_BITS);
    }

    private static ByteBuffer fingerprint(PubSubMessage message, @Nullable String idAttribute) {
        String named = idAttribute == null ? null : message.attributes().get(idAttribute);
        String id = named == null || named.isEmpty() ? "m" + message.id() : "a" + named;
        return ByteBuffer.wrap(Hashing.sha256().hashString(id, UTF_8).asBytes());
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        seen = context.getKeyedStateStore()
                .getState(new ValueStateDescriptor<>("seen-v1", PrimitiveArrayTypeInfo.LONG_PRIMITIVE_ARRAY_TYPE_INFO));
        runningTimes = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>("running-time-v1", Types.LONG));
        // Buckets move between subtasks. By the slowest clock no id expires early.
        long ran = StreamSupport.stream(runningTimes.get().spliterator(), false)
                .min(Long::compare)
                .orElse(0L);
        origin = getProcessingTimeService().getCurrentProcessingTime() - ran;
    }

    @Override
    public void open() {
        redeliveries = getMetricGroup().addGroup("pubsub").counter("redeliveries");
        timers = getInternalTimerService("expiry", VoidNamespaceSerializer.INSTANCE, this);
    }

    @Override
    public void processElement(StreamRecord<PubSubMessage> element) throws IOException {
        ByteBuffer fingerprint = fingerprint(element.getValue(), idAttribute);
        long high = fingerprint.getLong();
        long low = fingerprint.getLong();
        long now = runningTime();
        long[] before = requireNonNull(seen).value();
        if (before == null) {
            before = new long[0];
            expireAt(now + horizon);
        }
        long[] after = new long[before.length + ENTRY];
        int length = 0;
        boolean redelivered = false;
        for (int i = 0; i < before.length; i += ENTRY) {
            if (now - before[i + 2] >= horizon) {
                continue;
            }
            if (before[i] == high && before[i + 1] == low) {
                redelivered = true;
            } else {
                System.arraycopy(before, i, after, length, ENTRY);
                length += ENTRY;
            }
        }
        after[length++] = high;
        after[length++] = low;
        after[length++] = now;
        seen.update(length == after.length ? after : Arrays.copyOf(after, length));
        read++;
        if (redelivered) {
            requireNonNull(redeliveries).inc();
        }
        Outcome<PubSubMessage> outcome =
                redelivered ? Outcome.skipped(Subscription.REDELIVERED) : Outcome.of(element.getValue());
        output.collect(element.replace(outcome));
    }

    @Override
    public void onProcessingTime(InternalTimer<Integer, VoidNamespace> timer) throws IOException {
        long[] entries = requireNonNull(seen).value();
        if (entries == null || runningTime() - entries[entries.length - 1] >= horizon) {
            seen.clear();
        } else {
            expireAt(entries[entries.length - 1] + horizon);
        }
    }

    @Override
    public void onEventTime(InternalTimer<Integer, VoidNamespace> never) {}

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        sendCount();
    }

    @Override
    public void finish() {
        sendCount();
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        requireNonNull(runningTimes).update(List.of(runningTime()));
    }

    private void sendCount() {
        if (read > 0) {
            output.collect(new StreamRecord<>(Outcome.counted(Counts.READ, read)));
            read = 0;
        }
    }

    private long runningTime() {
        return getProcessingTimeService().getCurrentProcessingTime() - origin;
    }

    private void expireAt(long runningTime) {
        requireNonNull(timers).registerProcessingTimeTimer(VoidNamespace.INSTANCE, origin + runningTime);
    }
}
