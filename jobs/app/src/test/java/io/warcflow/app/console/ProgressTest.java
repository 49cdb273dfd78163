package io.warcflow.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.warcflow.app.console.Progress.Sample;
import io.warcflow.testing.Archives;
import io.warcflow.testing.TestRecord;
import io.warcflow.warc.WarcSource;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgressTest {
    private static final Sample START = new Sample(0, 0, 0, 0);
    private static final Sample QUARTER = new Sample(30_000_000_000L, 60_000, 1000, 0);

    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void terminalGetsABarWithBytesRateAndTimeLeft() throws IOException {
        assertThat(progress(true).line(START, QUARTER))
                .isEqualTo("[###---------] 25%  1.0 kB of 4.0 kB  2,000 records/s  1m30s left");
    }

    @Test
    void elsewhereTheLineIsPlain() throws IOException {
        console(false).status(progress(false).line(START, QUARTER));

        assertThat(err).hasToString("25%  1.0 kB of 4.0 kB  2,000 records/s  1m30s left\n");
    }

    @Test
    void endlessJobHasNoTotal() {
        assertThat(Progress.endless(console(true)).line(START, QUARTER))
                .isEqualTo("60,000 records read  2,000 records/s");
    }

    @Test
    void firstSampleGuessesNoRate() throws IOException {
        assertThat(progress(false).line(START, START)).isEqualTo("0%  0 B of 4.0 kB");
    }

    @Test
    void messageReplacesTheBarAndCannotSteerTheTerminal() {
        Console console = console(true);

        console.status("bar");
        console.note("a\033[2Jb");

        assertThat(err).hasToString("\r\033[Kbar\r\033[Ka\ufffd[2Jb\n");
    }

    private Progress progress(boolean terminal) throws IOException {
        byte[] padded = Arrays.copyOf(Archives.gzipPerRecord(TestRecord.html("a", "<p>A")), 4000);
        Path archive = Files.write(folder.resolve("a.warc.gz"), padded);
        return new Progress(
                console(terminal),
                WarcSource.builder(archive.toString()).buildOutcomes().files());
    }

    private Console console(boolean terminal) {
        return new Console(new PrintWriter(Writer.nullWriter()), new PrintWriter(err), terminal);
    }
}
