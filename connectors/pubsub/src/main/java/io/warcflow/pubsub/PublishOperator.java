package io.warcflow.pubsub;

import static java.util.Objects.requireNonNull;

import io.warcflow.files.Outcome;
import io.warcflow.files.Reject;
import io.warcflow.files.metrics.SendMetrics;
import java.util.Optional;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** A {@link TopicWriter} in mid-stream. It is an operator because a function does not hear of the end of its input. */
final class PublishOperator extends AbstractStreamOperator<Outcome<PubSubMessage>>
        implements OneInputStreamOperator<Outcome<PubSubMessage>, Outcome<PubSubMessage>> {
    private static final long serialVersionUID = 1;

    private final PubSubEndpoint endpoint;
    private final String topic;
    private transient @Nullable TopicWriter writer;
    private transient @Nullable SendMetrics sent;

    PublishOperator(PubSubEndpoint endpoint, String topic) {
        this.endpoint = endpoint;
        this.topic = topic;
        setChainingStrategy(ChainingStrategy.ALWAYS);
    }

    @Override
    public void open() throws Exception {
        sent = SendMetrics.in(getMetricGroup());
        writer = TopicWriter.open(
                endpoint, topic, getContainingTask().getEnvironment().getMainMailboxExecutor(), getMetricGroup());
    }

    @Override
    public void processElement(StreamRecord<Outcome<PubSubMessage>> record) throws Exception {
        if (record.getValue() instanceof Outcome.Value<PubSubMessage> message) {
            SendMetrics counters = requireNonNull(sent);
            Optional<Reject> reject = requireNonNull(writer).write(message.value());
            if (reject.isPresent()) {
                counters.errors().inc();
                output.collect(record.copy(Outcome.rejected(reject.get())));
                return;
            }
            counters.records().inc();
            counters.bytes().inc(message.value().length());
        }
        output.collect(record);
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        requireNonNull(writer).flush();
    }

    @Override
    public void finish() throws Exception {
        requireNonNull(writer).flush();
    }

    @Override
    public void close() throws Exception {
        if (writer != null) {
            writer.close();
        }
        super.close();
    }
}
