package io.warcflow.pubsub;

import static org.assertj.core.api.Assertions.assertThat;

import io.warcflow.files.Outcome;
import io.warcflow.files.types.ValueType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.junit.jupiter.api.Test;

@SuppressWarnings("try") // The harness's close() is declared to throw any exception.
class RedeliveriesTest {
    private static final PubSubMessage MESSAGE =
            PubSubMessage.of("text", Map.of()).published("1", Instant.EPOCH);

    @Test
    void downtimeDoesNotUseUpTheHorizonButRunningTimeDoes() throws Exception {
        OperatorSubtaskState state;
        try (var first = harness(0)) {
            first.open();
            first.processElement(MESSAGE, 0);
            first.setProcessingTime(600);
            state = first.snapshot(1, 0);
        }
        try (var second = harness(1_000_000)) {
            second.initializeState(state);
            second.open();
            second.setProcessingTime(1_000_399);
            second.processElement(MESSAGE, 0);
            second.setProcessingTime(1_001_398);
            assertThat(second.numKeyedStateEntries()).isOne();
            second.setProcessingTime(1_001_399);
            assertThat(second.numKeyedStateEntries()).isZero();
            assertThat(second.numProcessingTimeTimers()).isZero();
            second.processElement(MESSAGE, 0);

            assertThat(second.extractOutputValues())
                    .isEqualTo(List.of(Outcome.skipped(Subscription.REDELIVERED), Outcome.of(MESSAGE)));
        }
    }

    @Test
    void idsThatShareABucketAreToldApart() throws Exception {
        PubSubMessage other = MESSAGE.published("2", Instant.EPOCH);
        try (var harness = harness(0)) {
            harness.open();
            for (PubSubMessage message : List.of(MESSAGE, other, MESSAGE, other)) {
                harness.processElement(message, 0);
            }
            Outcome<PubSubMessage> skipped = Outcome.skipped(Subscription.REDELIVERED);
            assertThat(harness.extractOutputValues())
                    .isEqualTo(List.of(Outcome.of(MESSAGE), Outcome.of(other), skipped, skipped));
        }
    }

    /** With one bucket for all ids. */
    private static KeyedOneInputStreamOperatorTestHarness<Integer, PubSubMessage, Outcome<PubSubMessage>> harness(
            long time) throws Exception {
        var harness = new KeyedOneInputStreamOperatorTestHarness<Integer, PubSubMessage, Outcome<PubSubMessage>>(
                new Redeliveries(null, Duration.ofSeconds(1)), message -> 0, Types.INT);
        harness.setup(ValueType.outcomesOf(PubSubMessage.TYPE).createSerializer(new SerializerConfigImpl()));
        harness.setProcessingTime(time);
        return harness;
    }
}
