package io.warcflow.app;

import io.warcflow.app.options.ChangesResult;
import io.warcflow.app.options.InputOptions;
import io.warcflow.app.options.OutputOptions;
import io.warcflow.app.options.TextOptions;
import io.warcflow.app.run.Job;
import io.warcflow.app.run.JobCommand;
import io.warcflow.files.UsageException;
import io.warcflow.files.lines.Line;
import io.warcflow.files.lines.PlainLines;
import io.warcflow.files.output.Compression;
import io.warcflow.files.output.OutputFolder;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Counts lines of text, or writes them out as plain UTF-8. */
@Command(
        name = "lines",
        description = "Counts the lines of text files, or writes them out as plain UTF-8 lines.",
        footer = {"  warcflow lines logs/", "  warcflow lines 'old/*.txt.xz' --encoding latin1 --output text/"})
final class LinesCommand extends JobCommand {
    @Mixin
    private Destination output;

    @Mixin
    private InputOptions input;

    @Mixin
    private TextOptions text;

    @Override
    protected void define(Job job) throws IOException {
        if (output.folder == null && output.compression != Compression.NONE) {
            throw new UsageException("--compression is that of the output, so it needs --output. That of the input is"
                    + " told by its content.");
        }
        Job.Flow<Line> lines = job.read("Read lines", input, text::source);
        if (output.folder == null) {
            lines.count();
        } else {
            lines.write(PlainLines.format(output.compression));
        }
    }

    @Override
    protected OutputOptions output() {
        return output;
    }

    private static final class Destination implements OutputOptions {
        @Option(
                names = {"-o", "--output"},
                order = FIRST,
                paramLabel = "DIR",
                description = "A new or empty folder, or that of an earlier run of this job. Default: only count.")
        private @Nullable String folder;

        @ChangesResult
        @Option(
                names = "--compression",
                order = FIRST,
                paramLabel = "none|gzip|zstd",
                description = "Of the data files. Default: ${DEFAULT-VALUE}.")
        private Compression compression = Compression.NONE;

        @Override
        public Optional<OutputFolder> folder() {
            return Optional.ofNullable(folder).map(OutputFolder::at);
        }
    }
}
