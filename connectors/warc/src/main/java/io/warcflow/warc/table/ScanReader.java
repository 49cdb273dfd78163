package io.warcflow.warc.table;

import io.warcflow.files.Outcome;
import io.warcflow.warc.WarcRecord;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.InputStatus;

/** The count is not stored: a restored reader may give more rows than the limit needs, but never fewer. */
@SuppressWarnings("try") // Flink declares that close may throw any exception.
final class ScanReader<O, S extends SourceSplit> implements SourceReader<O, S> {
    private final SourceReader<Outcome<WarcRecord>, S> records;
    private final long limit;
    private final ScanSource.Conversion<O> conversion;
    private long taken;

    ScanReader(SourceReader<Outcome<WarcRecord>, S> records, long limit, ScanSource.Conversion<O> conversion) {
        this.records = records;
        this.limit = limit;
        this.conversion = conversion;
    }

    @Override
    public void start() {
        records.start();
    }

    @Override
    public InputStatus pollNext(ReaderOutput<O> output) throws Exception {
        return taken >= limit ? InputStatus.END_OF_INPUT : records.pollNext(new Converting(output));
    }

    @Override
    public List<S> snapshotState(long checkpointId) {
        return records.snapshotState(checkpointId);
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return records.isAvailable();
    }

    @Override
    public void addSplits(List<S> splits) {
        records.addSplits(splits);
    }

    @Override
    public void notifyNoMoreSplits() {
        records.notifyNoMoreSplits();
    }

    @Override
    public void close() throws Exception {
        records.close();
    }

    private final class Converting implements ReaderOutput<Outcome<WarcRecord>> {
        private final ReaderOutput<O> output;

        Converting(ReaderOutput<O> output) {
            this.output = output;
        }

        @Override
        public void collect(Outcome<WarcRecord> outcome) {
            if (outcome instanceof Outcome.Value) {
                taken++;
            }
            O element = conversion.of(outcome);
            if (element != null) {
                output.collect(element);
            }
        }

        /** A table takes its time from a column. */
        @Override
        public void collect(Outcome<WarcRecord> outcome, long timestamp) {
            collect(outcome);
        }

        @Override
        public void emitWatermark(Watermark watermark) {
            output.emitWatermark(watermark);
        }

        @Override
        public void markIdle() {
            output.markIdle();
        }

        @Override
        public void markActive() {
            output.markActive();
        }

        @Override
        public SourceOutput<Outcome<WarcRecord>> createOutputForSplit(String splitId) {
            return this;
        }

        @Override
        public void releaseOutputForSplit(String splitId) {}
    }
}
