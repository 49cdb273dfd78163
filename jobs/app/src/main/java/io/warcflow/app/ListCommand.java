package io.warcflow.app;

import io.warcflow.app.options.ArchiveOptions;
import io.warcflow.app.options.InputOptions;
import io.warcflow.app.options.OutputOptions;
import io.warcflow.app.records.RecordRows;
import io.warcflow.app.records.Truncation;
import io.warcflow.app.run.Job;
import io.warcflow.app.run.JobCommand;
import io.warcflow.files.Outcome;
import io.warcflow.files.Step;
import io.warcflow.files.output.JsonLines;
import io.warcflow.warc.WarcRecord;
import java.io.IOException;
import org.apache.flink.util.Collector;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** One row for each record. */
@Command(
        name = "list",
        description = "Writes one row for each record of web archives: its place, URL, status and payload digest.",
        footer = "  warcflow list crawls/ --output rows/")
final class ListCommand extends JobCommand {
    @Mixin
    private OutputOptions.Required output;

    @Mixin
    private InputOptions input;

    @Mixin
    private ArchiveOptions archives;

    @Override
    protected void define(Job job) throws IOException {
        job.read("Read archives", input, archives::source)
                .then("truncated", "Count cut payloads", new CountTruncated(), WarcRecord.TYPE)
                .write(JsonLines.format(RecordRows::write, output.compression()));
    }

    @Override
    protected OutputOptions output() {
        return output;
    }

    private static final class CountTruncated extends Step<WarcRecord, WarcRecord> {
        private static final long serialVersionUID = 1;

        @Override
        protected void apply(WarcRecord record, Collector<Outcome<WarcRecord>> out) {
            Truncation.count(record.payload(), out);
            out.collect(Outcome.of(record));
        }
    }
}
