package io.warcflow.examples.flights.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.bigquery.storage.v1.BigQueryReadGrpc;
import com.google.cloud.bigquery.storage.v1.CreateReadSessionRequest;
import com.google.cloud.bigquery.storage.v1.ReadRowsRequest;
import com.google.cloud.bigquery.storage.v1.ReadRowsResponse;
import com.google.cloud.bigquery.storage.v1.ReadSession;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.stub.MetadataUtils;
import io.warcflow.files.PermanentException;
import io.warcflow.pubsub.Connection;
import java.net.URLEncoder;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;

/**
 * The two calls of the Storage Read API, on a network thread that has ended when {@link #close} returns.
 */
final class StorageConnection implements AutoCloseable {
    /** Google's front end finds the table's region by this header. */
    private static final Metadata.Key<String> ROUTING =
            Metadata.Key.of("x-goog-request-params", Metadata.ASCII_STRING_MARSHALLER);

    /** A response holds up to 128 MB of rows. */
    private static final int LARGEST_RESPONSE = 160 << 20;

    private final Connection connection;

    StorageConnection(StorageEndpoint endpoint) throws PermanentException {
        connection = new Connection(
                endpoint.channel().maxInboundMessageSize(LARGEST_RESPONSE).keepAliveTime(5, TimeUnit.MINUTES),
                "bigquery-network");
    }

    ReadSession createSession(CreateReadSessionRequest request) {
        return stub("read_session.table", request.getReadSession().getTable())
                .withDeadlineAfter(10, TimeUnit.MINUTES)
                .createReadSession(request);
    }

    Iterator<ReadRowsResponse> readRows(String stream, long offset) {
        return stub("read_stream", stream)
                .readRows(ReadRowsRequest.newBuilder()
                        .setReadStream(stream)
                        .setOffset(offset)
                        .build());
    }

    private BigQueryReadGrpc.BigQueryReadBlockingStub stub(String field, String resource) {
        Metadata headers = new Metadata();
        headers.put(ROUTING, field + "=" + URLEncoder.encode(resource, UTF_8).replace("+", "%20"));
        return BigQueryReadGrpc.newBlockingStub(connection.channel())
                .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
    }

    /** Whether the same call can succeed later. */
    static boolean passes(Status status) {
        return switch (status.getCode()) {
            case UNAVAILABLE, INTERNAL, RESOURCE_EXHAUSTED, ABORTED, DEADLINE_EXCEEDED, CANCELLED, UNKNOWN -> true;
            default -> false;
        };
    }

    /** The server's words on one line, to stand inside a sentence. */
    static String words(Status status) {
        String description = status.getDescription();
        return description == null
                ? status.getCode().name()
                : description.strip().replaceAll("\\s+", " ").replaceFirst("\\.$", "");
    }

    @Override
    public void close() {
        connection.close();
    }
}
