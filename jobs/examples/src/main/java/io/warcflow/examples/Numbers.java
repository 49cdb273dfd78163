package io.warcflow.examples;

import io.warcflow.files.RejectHandler;
import io.warcflow.files.UsageException;
import io.warcflow.files.output.OutputFolder;
import io.warcflow.pubsub.PubSubEndpoint;
import io.warcflow.pubsub.PubSubMessage;
import io.warcflow.pubsub.PubSubPublisher;
import io.warcflow.pubsub.Subscription;
import io.warcflow.shards.ShardedSink;
import java.time.Duration;
import java.util.Map;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Publishes the numbers 1 to 10,000, reads them back, and writes them to files by key, window and shard. */
public final class Numbers {
    private Numbers() {}

    public static void main(String[] arguments) throws Exception {
        if (arguments.length != 5) {
            throw new UsageException("Give TOPIC SUBSCRIPTION OUTPUT SHARDS WINDOW_SECONDS.");
        }
        EmulatorSetup.createIfMissing(System.getenv(), arguments[0], arguments[1]);
        StreamExecutionEnvironment env = Examples.environment();
        publish(env, PubSubPublisher.to(PubSubEndpoint.fromEnvironment(), arguments[0]));
        write(
                env,
                Subscription.builder(arguments[1]).untilIdle(Duration.ofSeconds(10)),
                OutputFolder.at(arguments[2]),
                Integer.parseInt(arguments[3]),
                Duration.ofSeconds(Long.parseLong(arguments[4])));
        System.out.print(Examples.runUntilIdle(env.executeAsync("numbers")).toJson());
    }

    static void publish(StreamExecutionEnvironment env, PubSubPublisher topic) {
        env.fromSequence(1, 10_000)
                .map(n -> PubSubMessage.of(n.toString(), Map.of("number", n.toString())), PubSubMessage.TYPE)
                .sinkTo(topic.sink(RejectHandler.fail()));
    }

    static void write(
            StreamExecutionEnvironment env, Subscription.Builder from, OutputFolder to, int shards, Duration window) {
        // A number that is published twice has two message ids, but one attribute.
        DataStream<String> numbers =
                from.idAttribute("number").build().messages(env).map(PubSubMessage::text);

        ShardedSink.forRowFormat(new SimpleStringEncoder<String>())
                .key(number -> String.valueOf("abcd".charAt(Math.min(number.length(), 4) - 1)))
                .window(window)
                .shards(shards)
                .targetFileSize(10_000)
                .build()
                .write(numbers, to);
    }
}
