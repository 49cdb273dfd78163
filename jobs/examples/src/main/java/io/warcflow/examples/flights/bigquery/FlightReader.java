package io.warcflow.examples.flights.bigquery;

import com.google.cloud.flink.bigquery.source.reader.BigQuerySourceReader;
import com.google.cloud.flink.bigquery.source.split.BigQuerySourceSplit;
import com.google.cloud.flink.bigquery.source.split.BigQuerySourceSplitState;
import io.warcflow.examples.flights.Flight;
import io.warcflow.files.Counts;
import io.warcflow.files.Outcome;
import io.warcflow.files.PermanentException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.generic.GenericRecord;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.RecordEmitter;
import org.apache.flink.connector.base.source.reader.synchronization.FutureCompletingBlockingQueue;
import org.apache.flink.core.io.InputStatus;
import org.jspecify.annotations.Nullable;

/** The connector's reader, which also counts rows and ended streams. All counts follow from the stored offsets. */
@SuppressWarnings("try") // The inherited close() may throw anything, and only Flink calls it.
final class FlightReader extends BigQuerySourceReader<Outcome<Flight>> {
    private static final int ROWS_PER_COUNT = 1024;

    private final List<BigQuerySourceSplit> ended = new ArrayList<>();

    FlightReader(TableQuery query, StorageEndpoint endpoint, SourceReaderContext context) {
        super(
                new FutureCompletingBlockingQueue<>(),
                () -> new StreamFetcher(query, endpoint),
                new Emitter(query),
                context);
    }

    /** A stream leaves the state and is counted in the same call, so that no checkpoint falls between the two. */
    @Override
    public InputStatus pollNext(ReaderOutput<Outcome<Flight>> out) throws Exception {
        InputStatus status = super.pollNext(out);
        for (BigQuerySourceSplit split : ended) {
            StreamId stream = StreamId.decode(split.getStreamName());
            out.collect(Outcome.counted(Counts.READ, split.getOffset() % ROWS_PER_COUNT));
            out.collect(Outcome.counted(Counts.GAPS, stream.share()));
            if (stream.isFirst()) {
                out.collect(Outcome.counted(Counts.FILES, BigQueryFlights.FILES));
            }
        }
        ended.clear();
        return status;
    }

    @Override
    protected void onSplitFinished(Map<String, BigQuerySourceSplitState> splits) {
        splits.values().forEach(state -> ended.add(state.toBigQuerySourceSplit()));
        super.onSplitFinished(splits);
    }

    private static final class Emitter
            implements RecordEmitter<GenericRecord, Outcome<Flight>, BigQuerySourceSplitState> {
        private final TableQuery query;
        private @Nullable Columns columns;

        Emitter(TableQuery query) {
            this.query = query;
        }

        @Override
        public void emitRecord(GenericRecord row, SourceOutput<Outcome<Flight>> out, BigQuerySourceSplitState state)
                throws PermanentException {
            if (columns == null) {
                // All streams of a session have one schema.
                columns = Columns.of(row.getSchema(), query);
            }
            state.updateOffset();
            out.collect(columns.flight(row));
            if (state.toBigQuerySourceSplit().getOffset() % ROWS_PER_COUNT == 0) {
                out.collect(Outcome.counted(Counts.READ, ROWS_PER_COUNT));
            }
        }
    }
}
