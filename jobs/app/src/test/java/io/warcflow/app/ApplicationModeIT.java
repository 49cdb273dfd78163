package io.warcflow.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.warcflow.testing.ChildProcess;
import io.warcflow.testing.StandaloneCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar inside a JobManager, as under the Kubernetes operator. */
class ApplicationModeIT {
    private static final Path CONTAINER =
            Path.of("target/servers/flink-container.jar").toAbsolutePath();
    private static final String ZOOKEEPER =
            "org.apache.flink.shaded.zookeeper3.org.apache.zookeeper.server.ZooKeeperServerMain";

    @TempDir
    Path folder;

    @Test
    void jobOutlivesItsJobManagerAndAFinishedOneSubmitsAnEmptyJob() throws IOException {
        Path out = folder.resolve("out");
        int port = freePort();
        try (SlowCrawl crawl = new SlowCrawl(folder.resolve("embedded"));
                ChildProcess zooKeeper = startZooKeeper(port)) {
            zooKeeper.awaitLog(Pattern.compile("binding to port"));
            String[] call = crawl.extractTo(out, "--parallelism=2", "--checkpoint-interval=400ms");
            Map<String, String> available = Map.of(
                    "high-availability.type", "zookeeper",
                    "high-availability.zookeeper.quorum", "127.0.0.1:" + port,
                    "high-availability.zookeeper.client.session-timeout", "5 s",
                    "high-availability.storageDir", folder.resolve("ha").toUri().toString(),
                    "execution.attached", "true");
            try (StandaloneCluster cluster = start("first", available, call)) {
                cluster.jobManager()
                        .await(
                                "a file is committed",
                                () -> !SlowCrawl.parts(out).isEmpty());
                cluster.replaceJobManager();
                cluster.jobManager().awaitLog(Pattern.compile("Job \\w+ was recovered successfully"));
                assertThat(out.resolve("_SUCCESS")).doesNotExist();
                crawl.hurry();

                awaitJob(cluster, "warcflow extract", "FINISHED");
                crawl.assertEqualsEmbeddedRun(out);
            }
            try (StandaloneCluster cluster = start("second", Map.of(), call)) {
                awaitJob(cluster, "warcflow (nothing to run)", "FINISHED");
            }
        }
    }

    @Test
    void wrongCallIsAFailedJobThatSaysWhy() throws IOException {
        try (StandaloneCluster cluster = start("flink", Map.of(), "count", folder + "/absent.warc")) {
            String job = awaitJob(cluster, "warcflow (could not start)", "FAILED");

            assertThat(cluster.get("/jobs/" + job + "/exceptions")).contains("absent.warc");
        }
    }

    private StandaloneCluster start(String name, Map<String, String> settings, String... call) throws IOException {
        return StandaloneCluster.startApplication(
                Packaged.LIB,
                CONTAINER,
                folder.resolve(name),
                2,
                settings,
                Stream.concat(Stream.of(Packaged.JAR.toString()), Stream.of(call))
                        .toArray(String[]::new));
    }

    /** Returns the id of the cluster's only job. */
    private static String awaitJob(StandaloneCluster cluster, String name, String state) throws IOException {
        cluster.jobManager()
                .await(
                        "the job is " + state,
                        () -> cluster.get("/jobs/overview").contains("\"state\":\"" + state));
        List<?> jobs = (List<?>) Output.json(cluster.get("/jobs/overview")).get("jobs");
        assertThat(jobs).extracting("name").containsExactly(name);
        return (String) ((Map<?, ?>) jobs.get(0)).get("jid");
    }

    private ChildProcess startZooKeeper(int port) throws IOException {
        Path settings = Files.write(
                folder.resolve("zoo.cfg"),
                List.of(
                        "tickTime=500",
                        "dataDir=" + folder.resolve("zookeeper"),
                        "clientPortAddress=127.0.0.1",
                        "clientPort=" + port,
                        "admin.enableServer=false"));
        return ChildProcess.start(
                new ProcessBuilder(
                        ChildProcess.java(),
                        "-XX:TieredStopAtLevel=1",
                        "-Xmx128m",
                        "-cp",
                        Packaged.LIB + "/*",
                        ZOOKEEPER,
                        settings.toString()),
                folder.resolve("zookeeper.log"));
    }

    /** ZooKeeper takes port 0 for no port. */
    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
