package io.warcflow.pubsub;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.api.core.ApiFutureCallback;
import com.google.api.core.ApiFutures;
import com.google.api.gax.batching.BatchingSettings;
import com.google.api.gax.core.FixedExecutorProvider;
import com.google.api.gax.core.NoCredentialsProvider;
import com.google.api.gax.grpc.GrpcTransportChannel;
import com.google.api.gax.retrying.RetrySettings;
import com.google.api.gax.rpc.FixedTransportChannelProvider;
import com.google.cloud.pubsub.v1.Publisher;
import com.google.common.base.Throwables;
import com.google.pubsub.v1.GetTopicRequest;
import com.google.pubsub.v1.PublisherGrpc;
import com.google.pubsub.v1.PubsubMessage;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.warcflow.files.PermanentException;
import io.warcflow.files.Reject;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.ThreadSafeSimpleCounter;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * One subtask's messages on their way to a topic. Google's client batches and retries; this bounds what is unconfirmed,
 * and fails the task for any message that the client gives up on.
 *
 * <p>The task's thread calls the methods, and the client's threads report. The client's own flow control and shutdown
 * are not used, since they wait for every retry and would hold up a cancellation.
 */
final class TopicWriter implements AutoCloseable {
    static final int UNCONFIRMED_BYTES = 16 << 20;

    /** Stands for the objects around a queued message, so that tiny messages are bounded too. */
    private static final int MESSAGE_OVERHEAD = 512;

    private static final BatchingSettings BATCHING = BatchingSettings.newBuilder()
            .setElementCountThreshold(1_000L)
            .setRequestByteThreshold(1L << 20)
            .setDelayThresholdDuration(Duration.ofMillis(50))
            .build();

    private static final RetrySettings RETRIES = RetrySettings.newBuilder()
            .setInitialRetryDelayDuration(Duration.ofMillis(100))
            .setRetryDelayMultiplier(2)
            .setMaxRetryDelayDuration(Duration.ofSeconds(10))
            .setInitialRpcTimeoutDuration(Duration.ofSeconds(60))
            .setMaxRpcTimeoutDuration(Duration.ofSeconds(60))
            .setTotalTimeoutDuration(Duration.ofMinutes(2))
            .build();

    private final PubSubEndpoint endpoint;
    private final String topic;
    private final MailboxExecutor task;
    private final Connection connection;
    private final ScheduledExecutorService timer;
    private final Publisher client;

    // Guarded by this.
    private long unconfirmed;
    private @Nullable IOException failure;
    private boolean closed;

    private TopicWriter(PubSubEndpoint endpoint, String topic, MailboxExecutor task, Connection connection)
            throws IOException {
        this.endpoint = endpoint;
        this.topic = topic;
        this.task = task;
        this.connection = connection;
        this.timer = Executors.newSingleThreadScheduledExecutor(new ExecutorThreadFactory("pubsub-publish"));
        this.client = Publisher.newBuilder(topic)
                .setChannelProvider(
                        FixedTransportChannelProvider.create(GrpcTransportChannel.create(connection.channel())))
                // The channel carries them.
                .setCredentialsProvider(NoCredentialsProvider.create())
                .setExecutorProvider(FixedExecutorProvider.create(timer))
                .setBatchingSettings(BATCHING)
                .setRetrySettings(RETRIES)
                .build();
    }

    /** Fails if the topic is missing, even if no message ever comes. */
    static TopicWriter open(PubSubEndpoint endpoint, String topic, MailboxExecutor task, MetricGroup metrics)
            throws IOException {
        Counter retries = metrics.addGroup("pubsub").counter("publishRetries", new ThreadSafeSimpleCounter());
        Connection connection = endpoint.connect(List.of(new FailedPublishes(retries)));
        try {
            requireTopic(endpoint, topic, connection.channel());
            return new TopicWriter(endpoint, topic, task, connection);
        } catch (IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    private static void requireTopic(PubSubEndpoint endpoint, String topic, ManagedChannel channel) throws IOException {
        try {
            var unused = PublisherGrpc.newBlockingStub(channel)
                    .withDeadlineAfter(20, SECONDS)
                    .getTopic(GetTopicRequest.newBuilder().setTopic(topic).build());
        } catch (StatusRuntimeException e) {
            // Any other answer is left to the first batch: the role of a publisher may not even look at its topic.
            Status.Code code = e.getStatus().getCode();
            boolean unreachable = e.getCause() instanceof IOException;
            if (code == Status.Code.NOT_FOUND || code == Status.Code.UNAUTHENTICATED || unreachable) {
                throw explain(endpoint, topic, e);
            }
        }
    }

    /** Queues the message, after waiting for room, or says why Pub/Sub cannot take it. */
    Optional<Reject> write(PubSubMessage message) throws IOException, InterruptedException {
        PubsubMessage encoded = message.toPublish();
        Optional<Reject> reject = PublishLimits.check(encoded);
        if (reject.isPresent()) {
            return Optional.of(reject.get().withContent(message.text()));
        }
        int weight = encoded.getSerializedSize() + MESSAGE_OVERHEAD;
        synchronized (this) {
            awaitAtMost(UNCONFIRMED_BYTES - weight);
            unconfirmed += weight;
        }
        ApiFutures.addCallback(
                client.publish(encoded),
                new ApiFutureCallback<>() {
                    @Override
                    public void onSuccess(String id) {
                        confirm(weight);
                    }

                    @Override
                    public void onFailure(Throwable cause) {
                        fail(cause);
                    }
                },
                Runnable::run);
        return Optional.empty();
    }

    /** Returns once the server has confirmed every message. */
    void flush() throws IOException, InterruptedException {
        client.publishAllOutstanding();
        awaitAtMost(0);
    }

    private synchronized void awaitAtMost(long bytes) throws IOException, InterruptedException {
        while (failure == null && unconfirmed > bytes) {
            wait();
        }
        if (failure != null) {
            throw failure;
        }
    }

    private synchronized void confirm(int weight) {
        unconfirmed -= weight;
        notifyAll();
    }

    private synchronized void fail(Throwable cause) {
        if (failure == null && !closed) {
            IOException explained = explain(endpoint, topic, cause);
            failure = explained;
            notifyAll();
            // An idle task without checkpoints would never come to ask.
            task.execute(
                    () -> {
                        throw explained;
                    },
                    "Report a failure to publish");
        }
    }

    /** The cause is not attached: gRPC's exceptions cannot be serialized, and Flink would lose ours along with them. */
    private static IOException explain(PubSubEndpoint endpoint, String topic, Throwable cause) {
        String sentence = "Cannot publish to " + topic + " at " + endpoint + " ("
                + Throwables.getRootCause(cause).getMessage() + ").";
        return switch (Status.fromThrowable(cause).getCode()) {
            case NOT_FOUND ->
                new PermanentException(
                        "There is no topic " + topic + " at " + endpoint + "; create it, or check its name.");
            case PERMISSION_DENIED, UNAUTHENTICATED, INVALID_ARGUMENT, FAILED_PRECONDITION, UNIMPLEMENTED ->
                new PermanentException(sentence);
            default -> new IOException(sentence);
        };
    }

    /** Gives up what is unconfirmed. That happens only to a task that failed or was cancelled. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        connection.close();
        timer.shutdownNow();
    }
}
