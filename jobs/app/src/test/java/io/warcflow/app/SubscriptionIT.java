package io.warcflow.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.warcflow.testing.Await;
import io.warcflow.testing.ChildProcess;
import io.warcflow.testing.PubSubServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs of the built jar that read a subscription, each going on from the one before. */
class SubscriptionIT {
    private final List<String> published = new ArrayList<>();
    private PubSubServer server;
    private String topic;
    private String subscription;
    private Path out;

    @TempDir
    Path root;

    @BeforeEach
    void startServer() throws IOException {
        server = PubSubServer.start();
        server.duplicates(0.1);
        topic = server.createTopic("events");
        subscription = server.createSubscription("events", topic);
        out = root.resolve("out");
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void stoppedKilledAndIdleRunsWriteEachMessageOnce() throws Exception {
        publish(3000);
        try (ChildProcess stopped = start("--parallelism=2")) {
            stopped.await("all is acknowledged", () -> server.unacknowledged(subscription) == 0);
            ProcessHandle.of(stopped.pid()).orElseThrow().destroy();
            assertThat(stopped.awaitExit(Await.DEFAULT_TIMEOUT))
                    .as(stopped.log())
                    .isZero();
            assertThat(stopped.log()).contains("The same command goes on from here.", "Written");
        }

        publish(100);
        try (ChildProcess killed = start("--parallelism=2")) {
            killed.await("all is acknowledged", () -> server.unacknowledged(subscription) == 0);
            long delivered = server.delivered(subscription);
            publish(1000);
            killed.await("more is delivered", () -> server.delivered(subscription) > delivered);
            killed.kill();
        }
        server.expireDeadlines(subscription);

        try (ChildProcess idle = start("--parallelism=1", "--until-idle=1s")) {
            assertThat(idle.awaitExit(Await.DEFAULT_TIMEOUT)).as(idle.log()).isZero();
        }
        assertThat(lines(Output.dataFiles(out)))
                .isEqualTo(published.stream().sorted().toList());

        List<Path> before = Output.dataFiles(out);
        server.publish(topic, "{\"k\":0,\n\"t\":1674211684}\n", Map.of());
        server.publish(topic, "not\njson", Map.of());
        try (ChildProcess late = start("--parallelism=3", "--until-idle=1s")) {
            assertThat(late.awaitExit(Await.DEFAULT_TIMEOUT)).as(late.log()).isEqualTo(3);
        }
        List<Path> added = new ArrayList<>(Output.dataFiles(out));
        added.removeAll(before);
        assertThat(added).singleElement().asString().contains("-pane-");
        assertThat(lines(added)).containsExactly("{\"k\":0, \"t\":1674211684}");
        assertThat(Output.rejects(out)).extracting("reason", "content").containsExactly(tuple("not-json", "not\njson"));
        assertThat(Output.summary(out)).containsEntry("written", published.size() + 1);
        assertThat(server.unacknowledged(subscription)).isZero();
        assertThat(out.resolve("_SUCCESS")).doesNotExist();
        assertThat(out.resolve("_state/checkpoints").toFile().list()).hasSize(1);
    }

    private void publish(int count) {
        List<String> events = IntStream.range(published.size(), published.size() + count)
                .mapToObj(n -> "{\"k\":" + n % 3 + ",\"t\":1674211684,\"n\":" + n + "}")
                .toList();
        server.publish(topic, events);
        published.addAll(events);
    }

    private ChildProcess start(String... options) throws IOException {
        List<Object> call = new ArrayList<>(List.of("shard", "--subscription", subscription, "--output", out));
        call.addAll(List.of("--key=k", "--time=t", "--window=5s", "--shards=2", "--checkpoint-interval=300ms"));
        call.addAll(List.of(options));
        return ChildProcess.start(
                new Packaged(root, server.variables()).command(call.toArray()),
                Files.createTempFile(root, "run", ".log"));
    }

    private static List<String> lines(List<Path> files) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path file : files) {
            lines.addAll(Files.readAllLines(file));
        }
        return lines.stream().sorted().toList();
    }
}
