package io.warcflow.notebook;

import java.util.ArrayList;
import org.apache.flink.core.memory.DataInputDeserializer;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;

import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.accumulators.SerializedListAccumulator;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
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
    private String version = "";
    private long received;
    private long bytes;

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
        }
        List<byte[]> rows = response.getResults(BytePrimitiveArraySerializer.INSTANCE);
        for (byte[] row : rows.subList(Math.toIntExact(received - offset), rows.size())) {
            received++;
            bytes += row.length;
            if (received <= budget.rows() && bytes <= budget.bytes()) {
                values.add(serializer.deserialize(new DataInputDeserializer(row)));
            }
        }
        return restarted || !rows.isEmpty();
    }

    /** Whether a row came that the limits had no room for. */
    boolean overflowed() {
        return received > values.size();
    }

    List<T> values() {
        return values;
    }
}
