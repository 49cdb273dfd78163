package io.warcflow.notebook;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.accumulators.SerializedListAccumulator;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.streaming.api.operators.collect.CollectCoordinationRequest;
import org.apache.flink.streaming.api.operators.collect.CollectCoordinationResponse;
import org.apache.flink.streaming.api.operators.collect.CollectSinkFunction;

/**
 * The rows that Flink's collecting sink has handed over. A look has no checkpoints, so a sink with a new version has
 * begun again, and what came before is void. Flink's own iterator fails then, and swallows interrupts.
 */
final class Fetched<T> {
    private final TypeSerializer<T> serializer;
    private final Budget budget;
    private final List<T> values = new ArrayList<>();
    private final Map<Integer, ByteBuffer> unfinished = new HashMap<>();
    private String version = "";
    private long received;
    private long bytes;
    private boolean overflowed;

    Fetched(TypeSerializer<T> serializer, Budget budget) {
        this.serializer = serializer;
        this.budget = budget;
    }

    CollectCoordinationRequest request() {
        return new CollectCoordinationRequest(version, received);
    }

    /** Takes the answer to the latest request, and returns whether to ask again at once. */
    boolean add(CollectCoordinationResponse response) throws IOException {
        return add(response, response.getVersion().equals(version) ? received : 0);
    }

    /** Takes what the sink still held when the job ended. */
    void addLast(JobExecutionResult result) throws IOException, ClassNotFoundException {
        ArrayList<byte[]> accumulated = result.getAccumulatorResult(Plan.LAST_ROWS);
        var last = CollectSinkFunction.deserializeAccumulatorResult(
                SerializedListAccumulator.deserializeList(accumulated, BytePrimitiveArraySerializer.INSTANCE)
                        .get(0));
        add(last.f1, last.f0);
    }

    private boolean add(CollectCoordinationResponse response, long offset) throws IOException {
        boolean restarted = !response.getVersion().equals(version);
        if (restarted) {
            version = response.getVersion();
            values.clear();
            received = 0;
            bytes = 0;
            unfinished.clear();
            overflowed = false;
        }
        List<byte[]> pieces = response.getResults(BytePrimitiveArraySerializer.INSTANCE);
        for (byte[] piece : pieces.subList(Math.toIntExact(received - offset), pieces.size())) {
            received++;
            add(ByteBuffer.wrap(piece));
        }
        return restarted || !pieces.isEmpty();
    }

    /** Joins what {@link Encode} has split. */
    private void add(ByteBuffer piece) throws IOException {
        int subtask = piece.getInt();
        int left = piece.getInt();
        ByteBuffer row = unfinished.computeIfAbsent(subtask, unused -> ByteBuffer.allocate(piece.remaining() + left));
        row.put(piece);
        if (left == 0) {
            unfinished.remove(subtask);
            bytes += row.capacity();
            overflowed |= values.size() >= budget.rows() || bytes > budget.bytes();
            if (!overflowed) {
                values.add(serializer.deserialize(new DataInputDeserializer(row.array())));
            }
        }
    }

    /** Whether a row came that the limits had no room for. */
    boolean overflowed() {
        return overflowed;
    }

    List<T> values() {
        return values;
    }
}
