package io.warcflow.notebook;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * Turns values into the pieces that a look fetches, and passes on no more of them than it can use. A piece is its
 * subtask, the number of the value's bytes that are still to come, and some bytes: Flink's sink refuses a large value.
 */
final class Encode<T> extends RichFlatMapFunction<T, byte[]> {
    private static final long serialVersionUID = 1;
    private static final int PIECE_BYTES = 1 << 20;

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
        int subtask = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
        int left = buffer.length();
        do {
            int length = Math.min(left, PIECE_BYTES);
            out.collect(ByteBuffer.allocate(2 * Integer.BYTES + length)
                    .putInt(subtask)
                    .putInt(left - length)
                    .put(buffer.getSharedBuffer(), buffer.length() - left, length)
                    .array());
            left -= length;
        } while (left > 0);
    }
}
