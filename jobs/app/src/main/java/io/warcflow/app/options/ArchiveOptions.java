package io.warcflow.app.options;

import io.warcflow.files.input.Inputs;
import io.warcflow.warc.WarcSource;
import org.apache.flink.configuration.MemorySize;
import picocli.CommandLine.Option;

/** How a job reads the records of archives. */
public final class ArchiveOptions {
    @ChangesResult
    @Option(names = "--check-digests", description = "Reject records whose WARC digests do not match.")
    private boolean checkDigests;

    @ChangesResult
    @Option(
            names = "--max-payload",
            paramLabel = "SIZE",
            description =
                    "Cut and flag payloads that decode to more than this; extract then takes at most their first 16m. Default: 64m.")
    private MemorySize maxPayload = new MemorySize(WarcSource.DEFAULT_PAYLOAD_LIMIT);

    public WarcSource.Builder source(Inputs inputs) {
        return WarcSource.builder(inputs).checkDigests(checkDigests).payloadLimit(maxPayload.getBytes());
    }
}
