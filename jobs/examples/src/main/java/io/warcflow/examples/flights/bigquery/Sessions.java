package io.warcflow.examples.flights.bigquery;

import com.google.cloud.bigquery.storage.v1.CreateReadSessionRequest;
import com.google.cloud.bigquery.storage.v1.ReadRowsRequest;
import com.google.cloud.bigquery.storage.v1.ReadRowsResponse;
import com.google.cloud.bigquery.storage.v1.ReadSession;
import com.google.cloud.flink.bigquery.common.config.CredentialsOptions;
import com.google.cloud.flink.bigquery.services.BigQueryServices;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.warcflow.files.PermanentException;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.avro.Schema;

/**
 * Opens the read session that the connector asks for. This is the connector's one way to choose the endpoint and the
 * project that pays. It offers none of the connector's other clients, so nothing can go to another address.
 */
final class Sessions implements BigQueryServices, BigQueryServices.StorageReadClient {
    private static final long serialVersionUID = 1;

    private final TableQuery query;
    private final StorageEndpoint endpoint;

    Sessions(TableQuery query, StorageEndpoint endpoint) {
        this.query = query;
        this.endpoint = endpoint;
    }

    /** The streams in the answer are named by {@link StreamId}. */
    @Override
    public ReadSession createReadSession(CreateReadSessionRequest request) {
        try (StorageConnection connection = new StorageConnection(endpoint)) {
            ReadSession session = connection.createSession(
                    request.toBuilder().setParent("projects/" + query.payer()).build());
            if (session.hasAvroSchema()) {
                Columns.of(new Schema.Parser().parse(session.getAvroSchema().getSchema()), query);
            }
            ReadSession.Builder renamed = session.toBuilder().clearStreams();
            StreamId.of(session.getStreamsList())
                    .forEach(id -> renamed.addStreamsBuilder().setName(id.encode()));
            return renamed.build();
        } catch (StatusRuntimeException e) {
            throw new UncheckedIOException(explain(e.getStatus()));
        } catch (PermanentException e) {
            throw new UncheckedIOException(e);
        }
    }

    private IOException explain(Status status) {
        String words = " (" + StorageConnection.words(status) + ")";
        String sentence = switch (status.getCode()) {
            case NOT_FOUND -> "BigQuery has no table " + query + words + ".";
            case INVALID_ARGUMENT ->
                "BigQuery cannot give the columns date, airline and arrival_delay of " + query + words + ".";
            case PERMISSION_DENIED ->
                "BigQuery refuses to read " + query + " at the cost of the project " + query.payer() + words
                        + "; check the name and your roles, or set " + TableQuery.PAYER + " to a project of your own.";
            default -> "Could not begin to read " + query + words + ".";
        };
        return StorageConnection.passes(status) ? new IOException(sentence) : new PermanentException(sentence);
    }

    @Override
    public StorageReadClient createStorageReadClient(CredentialsOptions unused) {
        return this;
    }

    @Override
    public BigQueryServerStream<ReadRowsResponse> readRows(ReadRowsRequest request) {
        throw new UnsupportedOperationException("Rows are read by StreamFetcher.");
    }

    @Override
    public QueryDataClient createQueryDataClient(CredentialsOptions unused) {
        throw new UnsupportedOperationException("The schema comes with the read session.");
    }

    @Override
    public StorageWriteClient createStorageWriteClient(CredentialsOptions unused) {
        throw new UnsupportedOperationException("Tables are only read.");
    }

    @Override
    public void close() {}
}
