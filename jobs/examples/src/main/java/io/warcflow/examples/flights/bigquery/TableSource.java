package io.warcflow.examples.flights.bigquery;

import com.google.cloud.flink.bigquery.source.enumerator.BigQuerySourceEnumState;
import com.google.cloud.flink.bigquery.source.enumerator.BigQuerySourceEnumStateSerializer;
import com.google.cloud.flink.bigquery.source.split.BigQuerySourceSplit;
import com.google.cloud.flink.bigquery.source.split.BigQuerySourceSplitSerializer;
import io.warcflow.examples.flights.Flight;
import io.warcflow.files.Outcome;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** The connector's planning, reader and stored state, around {@link Streams} and {@link StreamFetcher}. */
final class TableSource implements Source<Outcome<Flight>, BigQuerySourceSplit, BigQuerySourceEnumState> {
    private static final long serialVersionUID = 1;

    private final TableQuery query;
    private final StorageEndpoint endpoint;

    TableSource(TableQuery query, StorageEndpoint endpoint) {
        this.query = query;
        this.endpoint = endpoint;
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public SourceReader<Outcome<Flight>, BigQuerySourceSplit> createReader(SourceReaderContext context) {
        return new FlightReader(query, endpoint, context);
    }

    @Override
    public SplitEnumerator<BigQuerySourceSplit, BigQuerySourceEnumState> createEnumerator(
            SplitEnumeratorContext<BigQuerySourceSplit> context) {
        return restoreEnumerator(context, BigQuerySourceEnumState.initialState());
    }

    @Override
    public SplitEnumerator<BigQuerySourceSplit, BigQuerySourceEnumState> restoreEnumerator(
            SplitEnumeratorContext<BigQuerySourceSplit> context, BigQuerySourceEnumState state) {
        return new Streams(context, () -> Streams.plan(query, endpoint, state));
    }

    @Override
    public SimpleVersionedSerializer<BigQuerySourceSplit> getSplitSerializer() {
        return BigQuerySourceSplitSerializer.INSTANCE;
    }

    @Override
    public SimpleVersionedSerializer<BigQuerySourceEnumState> getEnumeratorCheckpointSerializer() {
        return BigQuerySourceEnumStateSerializer.INSTANCE;
    }
}
