package io.warcflow.app.options;

import io.warcflow.files.Outcome;
import io.warcflow.files.RejectHandler;
import io.warcflow.files.input.Inputs;
import io.warcflow.files.input.Remote;
import io.warcflow.files.source.RangeSource;
import io.warcflow.files.source.RangeSourceBuilder;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.apache.flink.configuration.MemorySize;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which files a job reads, and how it cuts them. */
public final class InputOptions {
    private enum OnDamage {
        SKIP,
        FAIL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Parameters(paramLabel = "INPUT", arity = "1..*", description = "A file, a folder (read recursively) or a glob.")
    private List<String> locations;

    @Option(
            names = "--on-damage",
            paramLabel = "skip|fail",
            defaultValue = "skip",
            description = "Reject damaged input and go on, or stop there. Default: ${DEFAULT-VALUE}.")
    private OnDamage onDamage;

    @Option(
            names = "--split-size",
            paramLabel = "SIZE",
            defaultValue = "64m",
            description = "The largest range of a file that one reader takes. Default: ${DEFAULT-VALUE}.")
    private MemorySize splitSize;

    @Option(
            names = "--min-split-size",
            paramLabel = "SIZE",
            defaultValue = "1m",
            description = "The smallest range. Default: ${DEFAULT-VALUE}.")
    private MemorySize minSplitSize;

    @ChangesResult
    @Option(names = "--limit", paramLabel = "N", description = "Read only the first N records, to try a job.")
    private @Nullable Long limit;

    @ChangesResult
    @Option(names = "--base", paramLabel = "URL", description = "What relative file names are resolved against.")
    private @Nullable String base;

    public @Nullable String base() {
        return base;
    }

    public Remote remote() {
        return Remote.DEFAULT;
    }

    /** What {@code --on-damage} asks for. */
    public RejectHandler onReject() {
        return onDamage == OnDamage.FAIL ? RejectHandler.fail() : RejectHandler.log();
    }

    public Inputs inputs() {
        return Inputs.of(locations);
    }

    public <T> RangeSource<Outcome<T>> build(RangeSourceBuilder<T, ?> source) throws IOException {
        source.splitSize(splitSize.getBytes());
        source.minSplitSize(minSplitSize.getBytes());
        source.onReject(onReject());
        if (limit != null) {
            source.limit(limit);
        }
        return source.buildOutcomes();
    }
}
