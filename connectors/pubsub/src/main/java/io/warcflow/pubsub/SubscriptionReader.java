package io.warcflow.pubsub;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.pubsub.v1.PubsubMessage;
import com.google.pubsub.v1.ReceivedMessage;
import io.warcflow.files.Pause;
import io.warcflow.pubsub.Progress.Report;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BooleanSupplier;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.operators.StreamingRuntimeContext;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.connectors.gcp.pubsub.PubSubSource;
import org.apache.flink.streaming.connectors.gcp.pubsub.common.PubSubDeserializationSchema;
import org.apache.flink.streaming.connectors.gcp.pubsub.common.PubSubSubscriber;
import org.apache.flink.streaming.connectors.gcp.pubsub.emulator.EmulatorCredentials;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One subtask's reading. Flink's {@link PubSubSource} runs the loop and knows which checkpoint covers which message;
 * this is its subscriber, and adds leases, timestamps and watermarks. The connector is built here, in the task, so that
 * no credentials enter the job graph.
 *
 * <p>The source's thread pulls and emits, the task's thread checkpoints, and a third sends extensions and
 * acknowledgements, which back pressure therefore cannot delay.
 */
@SuppressWarnings("deprecation") // Flink's connector is a SourceFunction.
final class SubscriptionReader implements PubSubSubscriber {
    private static final Logger LOG = LoggerFactory.getLogger(SubscriptionReader.class);
    private static final long TICK_MILLIS = 50;
    private static final long CLOSING_MILLIS = 10_000;

    private final Subscription.Settings settings;
    private final StreamingRuntimeContext runtime;
    private final BooleanSupplier cancelled;
    private final SubscriptionClient client;
    private final Leases leases;
    private final Progress progress;
    private final Puller puller;
    private final long signMillis;
    private final PubSubSource<PubSubMessage> connector;
    private final ScheduledExecutorService keeper =
            Executors.newSingleThreadScheduledExecutor(new ExecutorThreadFactory("subscription-leases"));
    private org.apache.flink.streaming.api.functions.source.SourceFunction.@Nullable SourceContext<PubSubMessage>
            output;
    private long nextReport = now();
    private boolean paused;
    private volatile SubscriptionSource.Standing standing;

    private SubscriptionReader(
            Subscription.Settings settings,
            StreamingRuntimeContext runtime,
            SubscriptionClient client,
            Progress progress,
            BooleanSupplier cancelled)
            throws IOException {
        int subtasks = runtime.getTaskInfo().getNumberOfParallelSubtasks();
        this.settings = settings;
        this.runtime = runtime;
        this.client = client;
        this.progress = progress;
        this.cancelled = cancelled;
        this.standing = new SubscriptionSource.Standing(progress.watermark(), false);
        this.signMillis = Math.min(settings.watermarkSpan().toMillis(), settings.idleMillis()) / 4;
        this.leases = new Leases(client, settings.lease(), SubscriptionReader::now);
        this.puller = new Puller(
                client,
                leases,
                progress,
                SubscriptionReader::now,
                Math.max(1, settings.maxMessages() / subtasks),
                Math.max(1, settings.maxBytes() / subtasks),
                signMillis);
        // The names and credentials serve only the connector's own subscriber, which ours replaces.
        this.connector = PubSubSource.newBuilder()
                .withDeserializationSchema(new Schema())
                .withProjectName("unused")
                .withSubscriptionName("unused")
                .withCredentials(EmulatorCredentials.getInstance())
                .withPubSubSubscriberFactory(credentials -> this)
                .withMessageRateLimit(Integer.MAX_VALUE / subtasks)
                .build();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Leases takes every failure of a request as its answer.
    static SubscriptionReader open(
            Subscription.Settings settings,
            StreamingRuntimeContext runtime,
            long watermark,
            boolean afterFailure,
            BooleanSupplier cancelled)
            throws Exception {
        SubscriptionClient client = new SubscriptionClient(settings.endpoint(), settings.name());
        try {
            // Even a first attempt waits out a lease: a run may have been killed before its first checkpoint. A pull
            // that a failure cut off was never given our lease, and has the subscription's own deadline.
            Duration wait = settings.lease();
            if (afterFailure) {
                wait = client.deadline()
                        .filter(own -> own.compareTo(settings.lease()) > 0)
                        .orElse(wait);
            }
            Progress progress = new Progress(
                    settings.watermarkSpan(), wait, watermark, SubscriptionReader::now, System::currentTimeMillis);
            SubscriptionReader reader = new SubscriptionReader(settings, runtime, client, progress, cancelled);
            reader.registerMetrics();
            reader.connector.setRuntimeContext(runtime);
            reader.connector.open(new Configuration());
            reader.keeper.scheduleWithFixedDelay(reader.leases::send, 0, TICK_MILLIS, MILLISECONDS);
            return reader;
        } catch (Exception e) {
            client.close();
            throw e;
        }
    }

    private void registerMetrics() {
        MetricGroup group = runtime.getMetricGroup().addGroup("pubsub");
        group.counter("pullRetries", puller.retries());
        group.counter("leaseRetries", leases.retries());
        group.gauge("outstandingMessages", leases::messages);
        group.gauge("outstandingBytes", leases::bytes);
    }

    void run(org.apache.flink.streaming.api.functions.source.SourceFunction.SourceContext<PubSubMessage> context)
            throws Exception {
        output = context;
        if (progress.watermark() != Long.MIN_VALUE) {
            context.emitWatermark(new Watermark(progress.watermark()));
        }
        try {
            connector.run(new Stamping(
                    context,
                    settings.eventTime(),
                    progress,
                    runtime.getMetricGroup().getIOMetricGroup()));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public List<ReceivedMessage> pull() {
        try {
            puller.emitted();
            if (cancelled.getAsBoolean()) {
                stopPulling();
                throw new CancellationException("This is how a subscriber ends the connector's loop.");
            }
            if (paused) {
                Thread.sleep(TICK_MILLIS);
                return List.of();
            }
            if (now() >= nextReport) {
                report();
            }
            return paused ? List.of() : puller.next();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The task was cancelled.");
        }
    }

    private void report() throws IOException, InterruptedException {
        nextReport = now() + Math.min(signMillis, 500);
        Report all = Reports.exchange(runtime, progress.report());
        if (progress.advance(all)) {
            synchronized (requireNonNull(output).getCheckpointLock()) {
                output.emitWatermark(new Watermark(progress.watermark()));
                standing = new SubscriptionSource.Standing(progress.watermark(), false);
            }
        }
        if (all.idleMillis() >= settings.idleMillis()) {
            stopPulling();
            paused = true;
            Reports.exchange(runtime, new Report(Report.QUIET, Long.MAX_VALUE));
            requireNonNull(output).emitWatermark(new Watermark(Pause.WATERMARK));
        }
    }

    private void stopPulling() throws InterruptedException {
        puller.stop();
        standing = new SubscriptionSource.Standing(progress.watermark(), true);
    }

    @Override
    public void acknowledge(List<String> ids) {
        leases.acknowledge(ids);
    }

    /** The ids to acknowledge if this checkpoint is restored. */
    List<String> snapshot(long checkpointId) throws Exception {
        List<String> ids = new ArrayList<>(leases.unconfirmed());
        connector.snapshotState(checkpointId, 0).forEach(covered -> ids.addAll(covered.getAcknowledgeIds()));
        return ids;
    }

    SubscriptionSource.Standing standing() {
        return standing;
    }

    void completed(long checkpointId) throws Exception {
        connector.notifyCheckpointComplete(checkpointId);
    }

    /** Nothing is lost if this fails: the messages come again when their deadline expires. */
    @Override
    public void close() {
        client.cancelPulls();
        Future<?> givenBack = leases.giveBack();
        boolean interrupted = false;
        long end = now() + CLOSING_MILLIS;
        while (!(givenBack.isDone() && leases.unconfirmed().isEmpty()) && now() < end) {
            try {
                Thread.sleep(TICK_MILLIS / 5);
            } catch (InterruptedException e) {
                // Flink interrupts a task that it cancels, which is when giving back matters most.
                interrupted = true;
            }
        }
        int unconfirmed = leases.unconfirmed().size();
        if (unconfirmed > 0) {
            LOG.warn("{} did not confirm {} acknowledgements; a resumed job sends them again.", client, unconfirmed);
        }
        keeper.shutdownNow();
        client.close();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static long now() {
        return System.nanoTime() / 1_000_000;
    }

    private static final class Schema implements PubSubDeserializationSchema<PubSubMessage> {
        private static final long serialVersionUID = 1;

        @Override
        public PubSubMessage deserialize(PubsubMessage message) {
            return PubSubMessage.from(message);
        }

        @Override
        public boolean isEndOfStream(PubSubMessage message) {
            return false;
        }

        @Override
        public TypeInformation<PubSubMessage> getProducedType() {
            return PubSubMessage.TYPE;
        }
    }
}
