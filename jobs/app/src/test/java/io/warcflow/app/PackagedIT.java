package io.warcflow.app;

import static io.warcflow.app.Packaged.SAMPLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warcflow.testing.Archives;
import io.warcflow.testing.ChildProcess;
import io.warcflow.testing.ChildProcess.Result;
import io.warcflow.testing.TestRecord;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PackagedIT {

    /** 127.0.0.1 as Linux prints it for IPv4 and for IPv6 sockets. */
    private static final String LOOPBACK = "(0000000000000000FFFF0000)?0100007F:.*";

    @TempDir
    static Path shared;

    private static Result embedded;

    @TempDir
    Path folder;

    @BeforeAll
    static void extractTheSample() throws IOException {
        embedded = new Packaged(shared).run("extract", SAMPLE, "--output", shared.resolve("out"), "--json");
        assertThat(embedded.exitCode()).as(embedded.stderr()).isZero();
    }

    @Test
    void printsTheSummaryAndNoLogging() {
        assertThat(shared.resolve("out/_summary.json")).hasContent(embedded.stdout());
        assertThat(embedded.stderr().lines()).allMatch(line -> line.matches("\\d+%  .*"), "is a line of progress");
    }

    @Test
    void finishedRunLeavesNoTemporaryFiles() {
        assertThat(new Packaged(shared).temporary()).isEmptyDirectory();
    }

    @Test
    void failedRunKeepsItsLogAndNamesIt() throws IOException {
        Result result = new Packaged(folder).run("extract", SAMPLE, "--output", SAMPLE.resolve("out"));

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stderr()).hasLineCount(2);
        Path log = Path.of(result.stderr().replaceFirst("(?s).*Details are in (.*)\\.\\R", "$1"));
        assertThat(log).content().contains("\tat io.warcflow.");
    }

    @Test
    void webUiServesTheDashboardAtTheAddressThatItPrints() throws IOException {
        Path archive =
                Archives.writeGzipWithZeros(folder.resolve("a.warc.gz"), TestRecord.resource("a", ""), 50L << 30);
        ProcessBuilder count = new Packaged(folder).command("count", "--web-ui", archive, "-D", "rest.bind-port=0");
        try (ChildProcess job = ChildProcess.start(count, folder.resolve("console"))) {
            String address = job.awaitLog(Pattern.compile("Dashboard: (http://127.0.0.1:\\d+/)#/job/"))
                    .group(1);

            try (InputStream page = URI.create(address).toURL().openStream()) {
                assertThat(page).asString(UTF_8).contains("Apache Flink Web Dashboard");
            }
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void embeddedJobListensOnLoopbackOnly() throws IOException {
        // Enough to keep the job running until the test ends it.
        Path archive =
                Archives.writeGzipWithZeros(folder.resolve("a.warc.gz"), TestRecord.resource("a", ""), 50L << 30);
        Path log = Files.createFile(folder.resolve("flink.log"));
        ProcessBuilder count = new Packaged(folder).command("count", archive, "--log", log);

        try (ChildProcess job = ChildProcess.start(count, folder.resolve("console"))) {
            job.await("a task runs", () -> Files.readString(log).contains("from INITIALIZING to RUNNING"));

            assertThat(listeningAddresses(job.pid())).isNotEmpty().allMatch(address -> address.matches(LOOPBACK));
        }
    }

    private static List<String> listeningAddresses(long pid) throws IOException {
        Path process = Path.of("/proc/" + pid);
        Set<String> open = new HashSet<>();
        try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    open.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closed) {
                    // A file that the job has closed since is no listener.
                }
            }
        }
        List<String> addresses = new ArrayList<>();
        for (Path table : List.of(process.resolve("net/tcp"), process.resolve("net/tcp6"))) {
            for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
                String[] columns = line.strip().split(" +", -1);
                boolean listens = columns[3].equals("0A");
                if (listens && open.contains("socket:[" + columns[9] + "]")) {
                    addresses.add(columns[1]);
                }
            }
        }
        return addresses;
    }
}
