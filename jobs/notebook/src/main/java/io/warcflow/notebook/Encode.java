package io.warcflow.notebook;

import org.apache.flink.util.Collector;
import org.apache.flink.core.memory.DataOutputSerializer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.apache.flink.api.common.typeutils.TypeSerializer;

import org.apache.flink.api.common.functions.FlatMapFunction;

/** Turns values into the bytes that a look fetches, and passes on no more of them than it can use. */
final class Encode<T> implements FlatMapFunction<T, byte[]> {
    private static final long serialVersionUID = 1;

    private final TypeSerializer<T> serializer;
    private long rowsLeft;
    private long bytesLeft;
    private transient @Nullable DataOutputSerializer buffer;

    Encode(TypeSerializer<T> serializer, Budget budget) {
        this.serializer = serializer;
        this.rowsLeft = budget.rows();
        this.bytesLeft = budget.bytes();
    }

    @Override
    public void flatMap(T value, Collector<byte[]> out) throws IOException {
        // One row beyond the limit tells that the result was cut.
        if (rowsLeft < 0 || bytesLeft < 0) {
            return;
        }
        if (buffer == null) {
            buffer = new DataOutputSerializer(256);
        }
        buffer.clear();
        serializer.serialize(value, buffer);
        rowsLeft--;
        bytesLeft -= buffer.length();
        out.collect(buffer.getCopyOfBuffer());
    }
}
