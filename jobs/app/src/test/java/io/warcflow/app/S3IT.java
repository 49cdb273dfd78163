package io.warcflow.app;

import static io.warcflow.testing.TestRecord.html;
import static org.assertj.core.api.Assertions.assertThat;

import io.warcflow.testing.Archives;
import io.warcflow.testing.ChildProcess;
import io.warcflow.testing.ChildProcess.Result;
import io.warcflow.testing.S3Bucket;
import io.warcflow.testing.S3Server;
import io.warcflow.testing.StandaloneCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

@EnabledForJreRange(max = JRE.JAVA_22, disabledReason = "Flink's S3 plugin does not run on later versions.")
class S3IT {
    private static final List<String> NAMES = List.of("a b", "2024-05-06T07:08", "100%25 %", "a+b", "größe 語");
    private static final String GLOB = "s3://private/crawl/*.warc.gz";

    @TempDir
    static Path shared;

    private static S3Server server;
    private static S3Bucket bucket;
    private static Path local;

    @TempDir
    Path folder;

    @BeforeAll
    static void uploadACrawlAndExtractItLocally() throws IOException {
        server = S3Server.start(Packaged.S3_PROXY, shared.resolve("s3"));
        bucket = server.createBucket("private");
        Path crawl = Files.createDirectory(shared.resolve("crawl"));
        for (String name : NAMES) {
            byte[] archive = pages("file" + NAMES.indexOf(name), 40);
            bucket.put("crawl/" + name + ".warc.gz", archive);
            Files.write(crawl.resolve(name + ".warc.gz"), archive);
        }
        bucket.put("crawl/unmatched.arc.gz", pages("unmatched", 1));
        local = shared.resolve("out");
        assertFinished(new Packaged(shared).run("extract", crawl, "--output", local));
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @Test
    void extractFromAGlobToS3WritesWhatTheLocalRunWrites() throws IOException {
        Map<String, String> keyless =
                Map.of("AWS_ENDPOINT_URL_S3", server.endpoint().toString());
        Path log = folder.resolve("flink.log");

        assertFinished(new Packaged(folder, keyless)
                .run(
                        "extract",
                        GLOB,
                        "-o",
                        "s3://private/docs 1",
                        "--split-size=2k",
                        "--min-split-size=1k",
                        "--log",
                        log,
                        "-Ds3.access-key=" + S3Server.ACCESS_KEY,
                        "-Ds3.secret-key=" + S3Server.SECRET_KEY));

        assertThat(rowsAsLocal(download("docs 1/"))).containsExactlyInAnyOrderElementsOf(Output.rows(local));
        assertThat(log).content().isNotEmpty().doesNotContain(S3Server.SECRET_KEY);
    }

    @Test
    void shardWritesExactNamesManifestsAndProgressToS3() throws IOException {
        Path events =
                Files.writeString(folder.resolve("events.jsonl"), "{\"k\":\"a b\",\"t\":1}\n{\"k\":\"a b\",\"t\":7}\n");

        assertFinished(new Packaged(folder, server.variables())
                .run("shard", events, "-o", "s3://private/shards", "--key=k", "--time=t", "--window=5s"));

        Path out = download("shards/");
        assertThat(Output.dataFiles(out)).hasSize(2);
        assertThat(out.resolve("_progress.json")).content().contains("1970-01-01T00:00:10");
        assertThat(Cli.run("verify", out).exitCode()).isZero();
    }

    @Test
    void killedRunResumesFromItsCheckpointInS3() throws IOException {
        for (int file = 0; file < 150; file++) {
            bucket.put("many/" + file + ".warc.gz", pages("many" + file, 20));
        }
        Packaged warcflow = new Packaged(folder, server.variables());
        ProcessBuilder first = warcflow.command(
                "extract",
                "s3://private/many",
                "-o",
                "s3://private/resumed",
                "--parallelism=1",
                "--checkpoint-interval=100ms");
        try (ChildProcess job = ChildProcess.start(first, folder.resolve("console"))) {
            job.await("a file is committed", () -> !bucket.keys("resumed/part-").isEmpty());
        }
        assertThat(Output.rows(bucket.download("resumed/", folder.resolve("killed"))))
                .hasSizeBetween(1, 2999);

        Result second = warcflow.run("extract", "s3://private/many", "-o", "s3://private/resumed", "--parallelism=2");

        assertFinished(second);
        assertThat(second.stderr()).contains("Resuming");
        Path out = download("resumed/");
        assertThat(Output.rows(out))
                .extracting(row -> row.get("url"))
                .hasSize(3000)
                .doesNotHaveDuplicates();
        assertThat(Output.summary(out))
                .containsAllEntriesOf(
                        Map.of("read", 3000, "written", 3000, "files", 150, "skipped", Map.of(), "rejected", Map.of()));
    }

    @Test
    void anonymousInputGoesToAPrivateOutput() throws IOException {
        server.createPublicBucket("public").put("crawl/a.warc.gz", pages("public", 3));
        Packaged keyless = new Packaged(
                folder, Map.of("AWS_ENDPOINT_URL", server.endpoint().toString()));

        assertFinished(keyless.run(
                "extract",
                "s3://public/crawl/a.warc.gz",
                "--anonymous=public",
                "--output=s3://private/from-public",
                "-Ds3.bucket.private.access.key=" + S3Server.ACCESS_KEY,
                "-Ds3.bucket.private.secret.key=" + S3Server.SECRET_KEY));

        assertThat(Output.rows(download("from-public/"))).hasSize(3);
    }

    @Test
    void wrongKeyIsRefused() throws IOException {
        assertThat(refusal(GLOB, "AWS_SECRET_ACCESS_KEY", S3Server.SECRET_KEY + "-wrong"))
                .startsWith("S3 denies access to s3://private/");
    }

    @Test
    void missingBucketIsNamed() throws IOException {
        assertThat(refusal("s3://absent/a.warc.gz", "AWS_REGION", "eu-west-1"))
                .isEqualTo("There is no bucket 'absent' at " + server.endpoint() + ".");
    }

    @Test
    void missingCredentialsAreAskedFor() throws IOException {
        assertThat(refusal(GLOB, "AWS_ACCESS_KEY_ID", "")).startsWith("There are no credentials for s3://private;");
    }

    @Test
    void unreachableEndpointIsNamed() throws IOException {
        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String endpoint = "http://127.0.0.1:" + notListening.getLocalPort();

            assertThat(refusal(GLOB, "AWS_ENDPOINT_URL", endpoint))
                    .startsWith("The bucket 'private' cannot be reached at " + endpoint);
        }
    }

    @Test
    void flinkRunWithThePluginWritesWhatTheLocalRunWrites() throws IOException {
        try (var cluster =
                StandaloneCluster.start(Packaged.LIB, folder.resolve("flink"), 1, 1, server.flinkOptions())) {
            assertFinished(cluster.run(Cli.texts(Packaged.JAR, "extract", GLOB, "--output", "s3://private/cluster")));
        }

        assertThat(rowsAsLocal(download("cluster/"))).containsExactlyInAnyOrderElementsOf(Output.rows(local));
    }

    /** The sentence with which a run fails when one of the right variables is changed. */
    private String refusal(String input, String variable, String value) throws IOException {
        Map<String, String> variables = new HashMap<>(server.variables());
        variables.put(variable, value);
        Path log = folder.resolve("flink.log");

        Result result = new Packaged(folder, variables).run("count", input, "--log", log);

        assertThat(result.exitCode()).as(result.stderr()).isIn(1, 2);
        assertThat(result.stderr() + Files.readString(log)).doesNotContain(S3Server.SECRET_KEY);
        List<String> lines = result.stderr()
                .lines()
                .filter(line -> !line.startsWith("Details are in"))
                .toList();
        assertThat(lines).hasSize(1);
        return lines.get(0);
    }

    private Path download(String prefix) throws IOException {
        Path out = bucket.download(prefix, folder.resolve("download"));
        assertThat(out.resolve("_SUCCESS")).exists();
        return out;
    }

    private static List<Map<String, Object>> rowsAsLocal(Path out) throws IOException {
        List<Map<String, Object>> rows = Output.rows(out);
        rows.forEach(row -> row.put("file", row.get("file").toString().replace("s3://private", shared.toString())));
        return rows;
    }

    private static byte[] pages(String name, int count) {
        return Archives.gzipPerRecord(IntStream.range(0, count)
                .mapToObj(page -> html(name + "-" + page, "<p>Page " + page))
                .toList());
    }

    private static void assertFinished(Result result) {
        assertThat(result.exitCode()).as(result.stderr()).isZero();
    }
}
