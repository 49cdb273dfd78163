package io.warcflow.examples.flights.bigquery;

import com.google.cloud.bigquery.storage.v1.AvroRows;
import com.google.cloud.bigquery.storage.v1.AvroSchema;
import com.google.cloud.bigquery.storage.v1.BigQueryReadGrpc;
import com.google.cloud.bigquery.storage.v1.CreateReadSessionRequest;
import com.google.cloud.bigquery.storage.v1.ReadRowsRequest;
import com.google.cloud.bigquery.storage.v1.ReadRowsResponse;
import com.google.cloud.bigquery.storage.v1.ReadSession;
import com.google.protobuf.ByteString;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;

/** BigQuery's Storage Read API for one table, on loopback. It projects columns, and knows one form of filter. */
public final class StorageReadServer extends BigQueryReadGrpc.BigQueryReadImplBase implements AutoCloseable {
    public static final String TABLE = "bq://air.travel.flights";

    static final String STRING = "\"string\"";
    static final String DATE = "{\"type\":\"int\",\"logicalType\":\"date\"}";
    static final String INT64 = "\"long\"";
    static final String FLOAT64 = "\"double\"";
    static final String NUMERIC = "{\"type\":\"bytes\",\"logicalType\":\"decimal\",\"precision\":38,\"scale\":9}";

    private static final Pattern FILTER = Pattern.compile("date >= '(\\d{4}-\\d\\d-\\d\\d)'");
    private static final int BATCH = 100;

    final List<CreateReadSessionRequest> sessions = new CopyOnWriteArrayList<>();
    final List<ReadRowsRequest> reads = new CopyOnWriteArrayList<>();
    final List<Metadata> headers = new CopyOnWriteArrayList<>();

    /** The most streams of a session. */
    volatile int streams = 1;

    /** A call that has sent so many rows ends with {@link #failure}. */
    volatile int rowsPerCall = Integer.MAX_VALUE;

    volatile Status failure = Status.UNAVAILABLE;

    /** A call that reaches this offset stays open and silent. */
    volatile int stallAt = Integer.MAX_VALUE;

    private final Map<String, String> types = new LinkedHashMap<>();
    private final List<Object[]> rows = new CopyOnWriteArrayList<>();
    private final Map<String, List<GenericRecord>> contents = new ConcurrentHashMap<>();
    private final Server server;

    /** Each column is a name and an Avro type, and may hold nulls. */
    public StorageReadServer(String... namesAndTypes) throws IOException {
        for (int i = 0; i < namesAndTypes.length; i += 2) {
            types.put(namesAndTypes[i], namesAndTypes[i + 1]);
        }
        server = NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .addService(this)
                .intercept(new ServerInterceptor() {
                    @Override
                    public <Q, A> ServerCall.Listener<Q> interceptCall(
                            ServerCall<Q, A> call, Metadata sent, ServerCallHandler<Q, A> next) {
                        headers.add(sent);
                        return next.startCall(call, sent);
                    }
                })
                .build()
                .start();
    }

    public void add(Object... row) {
        rows.add(row);
    }

    /** The environment that leads here. */
    public Map<String, String> variables() {
        return Map.of(StorageEndpoint.EMULATOR, "localhost:" + server.getPort());
    }

    @Override
    public void createReadSession(CreateReadSessionRequest request, StreamObserver<ReadSession> answer) {
        sessions.add(request);
        try {
            answer.onNext(open(request.getReadSession()));
            answer.onCompleted();
        } catch (StatusRuntimeException e) {
            answer.onError(e);
        }
    }

    private ReadSession open(ReadSession wanted) {
        if (!wanted.getTable().equals("projects/air/datasets/travel/tables/flights")) {
            throw Status.NOT_FOUND.withDescription("Not found").asRuntimeException();
        }
        List<String> names = List.copyOf(types.keySet());
        List<String> selected = wanted.getReadOptions().getSelectedFieldsList();
        for (String name : selected) {
            if (!names.contains(name)) {
                throw Status.INVALID_ARGUMENT
                        .withDescription("No such field: " + name)
                        .asRuntimeException();
            }
        }
        Schema schema = new Schema.Parser()
                .parse(names.stream()
                        .filter(selected::contains)
                        .map(name -> "{\"name\":\"%s\",\"type\":[\"null\",%s]}".formatted(name, types.get(name)))
                        .collect(Collectors.joining(
                                ",", "{\"type\":\"record\",\"name\":\"__root__\",\"fields\":[", "]}")));
        Matcher filter = FILTER.matcher(wanted.getReadOptions().getRowRestriction());
        ReadSession.Builder session =
                wanted.toBuilder().setAvroSchema(AvroSchema.newBuilder().setSchema(schema.toString()));
        int sent = 0;
        for (Object[] row : rows) {
            Object date = row[names.indexOf("date")];
            if (filter.matches() && (date == null || date.toString().compareTo(filter.group(1)) < 0)) {
                continue;
            }
            GenericRecord projected = new GenericData.Record(schema);
            selected.forEach(name -> projected.put(name, avro(row[names.indexOf(name)])));
            String stream = "sessions/" + sessions.size() + "/streams/" + sent++ % streams;
            contents.computeIfAbsent(stream, name -> {
                        session.addStreamsBuilder().setName(name);
                        return new ArrayList<>();
                    })
                    .add(projected);
        }
        return session.build();
    }

    private static Object avro(Object value) {
        if (value instanceof BigDecimal number) {
            return ByteBuffer.wrap(number.setScale(9).unscaledValue().toByteArray());
        }
        return value instanceof LocalDate day ? (Object) (int) day.toEpochDay() : value;
    }

    @Override
    public void readRows(ReadRowsRequest request, StreamObserver<ReadRowsResponse> answer) {
        reads.add(request);
        List<GenericRecord> stream = contents.get(request.getReadStream());
        int first = (int) request.getOffset();
        for (int at = first; at < stream.size(); at += BATCH) {
            if (at >= stallAt) {
                return;
            }
            if (at - first >= rowsPerCall) {
                answer.onError(failure.asRuntimeException());
                return;
            }
            answer.onNext(response(stream.subList(at, Math.min(stream.size(), at + BATCH)), at == first));
        }
        answer.onCompleted();
    }

    private static ReadRowsResponse response(List<GenericRecord> batch, boolean withSchema) {
        Schema schema = batch.get(0).getSchema();
        ByteString.Output bytes = ByteString.newOutput();
        GenericDatumWriter<GenericRecord> writer = new GenericDatumWriter<>(schema);
        try {
            for (GenericRecord row : batch) {
                writer.write(row, EncoderFactory.get().directBinaryEncoder(bytes, null));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ReadRowsResponse.Builder response = ReadRowsResponse.newBuilder()
                .setRowCount(batch.size())
                .setAvroRows(AvroRows.newBuilder().setSerializedBinaryRows(bytes.toByteString()));
        if (withSchema) {
            response.setAvroSchema(AvroSchema.newBuilder().setSchema(schema.toString()));
        }
        return response.build();
    }

    @Override
    public void close() throws InterruptedException {
        server.shutdownNow().awaitTermination();
    }
}
