package io.warcflow.pubsub;

import io.warcflow.files.Reject;
import io.warcflow.files.RejectHandler;
import java.io.IOException;
import java.util.Optional;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.metrics.groups.SinkWriterMetricGroup;

/** A {@link TopicWriter} as a sink. It needs no state, since Flink flushes it before each checkpoint. */
final class PublishSink implements Sink<PubSubMessage> {
    private static final long serialVersionUID = 1;

    private final PubSubEndpoint endpoint;
    private final String topic;
    private final RejectHandler rejects;

    PublishSink(PubSubEndpoint endpoint, String topic, RejectHandler rejects) {
        this.endpoint = endpoint;
        this.topic = topic;
        this.rejects = rejects;
    }

    @Override
    @SuppressWarnings("deprecation") // Flink 1.20 leaves this one abstract, and leads its successor here.
    public SinkWriter<PubSubMessage> createWriter(InitContext context) throws IOException {
        SinkWriterMetricGroup metrics = context.metricGroup();
        TopicWriter writer = TopicWriter.open(endpoint, topic, context.getMailboxExecutor(), metrics);
        return new SinkWriter<>() {
            @Override
            public void write(PubSubMessage message, Context unused) throws IOException, InterruptedException {
                Optional<Reject> reject = writer.write(message);
                if (reject.isPresent()) {
                    metrics.getNumRecordsSendErrorsCounter().inc();
                    rejects.handle(reject.get());
                } else {
                    metrics.getNumRecordsSendCounter().inc();
                    metrics.getNumBytesSendCounter().inc(message.length());
                }
            }

            @Override
            public void flush(boolean endOfInput) throws IOException, InterruptedException {
                writer.flush();
            }

            @Override
            public void close() {
                writer.close();
            }
        };
    }
}
