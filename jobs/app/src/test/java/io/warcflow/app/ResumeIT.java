package io.warcflow.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.warcflow.testing.Archives;
import io.warcflow.testing.Await;
import io.warcflow.testing.ChildProcess;
import io.warcflow.testing.TestRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs of the built jar that are ended from outside. */
class ResumeIT {
    private static final int PAGES = 500;
    private static final int COPIES = 60;

    @TempDir
    Path root;

    @Test
    void interruptedAndKilledRunsEndWithEachPageOnce() throws Exception {
        Path in = crawl();
        Path out = root.resolve("out");
        Packaged warcflow = new Packaged(root);
        Function<Integer, Object[]> command = parallelism -> new Object[] {
            "extract", in, "--output", out, "--checkpoint-interval", "200ms", "--parallelism", parallelism
        };

        try (ChildProcess first = ChildProcess.start(warcflow.command(command.apply(2)), root.resolve("first.log"))) {
            first.await("a file is committed", () -> committed(out) > 0);
            ChildProcess.Result rival = Cli.run(command.apply(1));
            assertThat(rival.exitCode()).isEqualTo(2);
            assertThat(rival.stderr()).contains("is in use by another run (process " + first.pid());

            // The JVM takes the same path on this signal as on Ctrl-C.
            ProcessHandle.of(first.pid()).orElseThrow().destroy();
            first.awaitExit(Await.DEFAULT_TIMEOUT);
            assertThat(first.log()).endsWith("Interrupted. The same command goes on from the last checkpoint.\n");
        }
        int before = committed(out);
        try (ChildProcess second = ChildProcess.start(warcflow.command(command.apply(1)), root.resolve("second.log"))) {
            second.await("more files are committed", () -> committed(out) > before + 2);
            second.kill();
        }
        assertThat(out.resolve("_SUCCESS")).doesNotExist();

        Path archive = in.resolve("0.warc.gz");
        FileTime written = Files.getLastModifiedTime(archive);
        Files.setLastModifiedTime(archive, FileTime.fromMillis(0));
        assertThat(Cli.run(command.apply(3)).stderr()).contains("0.warc.gz was written again");
        Files.setLastModifiedTime(archive, written);

        ChildProcess.Result last = warcflow.run(command.apply(3));
        assertThat(last.exitCode()).as(last.stderr()).isZero();
        assertThat(last.stderr()).startsWith("Resuming from the last checkpoint.");
        List<String> pages = Output.rows(out).stream()
                .map(row -> row.get("file") + " " + row.get("id"))
                .toList();
        assertThat(List.of(pages.size(), Set.copyOf(pages).size())).containsOnly(PAGES * COPIES);
        assertThat(Output.summary(out)).containsEntry("read", PAGES * COPIES).containsEntry("written", PAGES * COPIES);
        assertThat(out.resolve("_state/checkpoints")).doesNotExist();
    }

    private Path crawl() throws IOException {
        Path in = Files.createDirectory(root.resolve("in"));
        // Seconds of work, so that both runs are still under way when they are ended.
        String markup = "<i></i>".repeat(4000);
        byte[] archive = Archives.gzipPerRecord(IntStream.range(0, PAGES)
                .mapToObj(page -> TestRecord.html("page" + page, markup + "<p>Page " + page))
                .toList());
        for (int copy = 0; copy < COPIES; copy++) {
            Files.write(in.resolve(copy + ".warc.gz"), archive);
        }
        return in;
    }

    private static int committed(Path out) throws IOException {
        return Files.exists(out) ? Output.dataFiles(out).size() : 0;
    }
}
