package io.warcflow.pubsub;

import org.apache.flink.metrics.groups.OperatorIOMetricGroup;
import org.apache.flink.streaming.api.watermark.Watermark;

/** Gives each message that Flink's connector emits its event time, shows that to {@link Progress}, and counts it. */
@SuppressWarnings("deprecation") // Flink's connector is a SourceFunction.
record Stamping(
        org.apache.flink.streaming.api.functions.source.SourceFunction.SourceContext<PubSubMessage> output,
        Subscription.EventTime eventTime,
        Progress progress,
        OperatorIOMetricGroup metrics)
        implements org.apache.flink.streaming.api.functions.source.SourceFunction.SourceContext<PubSubMessage> {
    @Override
    public void collect(PubSubMessage message) {
        collectWithTimestamp(
                message, eventTime.of(message).orElse(message.publishTime().toEpochMilli()));
    }

    @Override
    public void collectWithTimestamp(PubSubMessage message, long timestamp) {
        progress.saw(timestamp, message.publishTime().toEpochMilli());
        metrics.getNumRecordsInCounter().inc();
        metrics.getNumBytesInCounter().inc(message.length());
        output.collectWithTimestamp(message, timestamp);
    }

    @Override
    public void emitWatermark(Watermark mark) {
        output.emitWatermark(mark);
    }

    @Override
    public void markAsTemporarilyIdle() {
        output.markAsTemporarilyIdle();
    }

    @Override
    public Object getCheckpointLock() {
        return output.getCheckpointLock();
    }

    @Override
    public void close() {
        output.close();
    }
}
