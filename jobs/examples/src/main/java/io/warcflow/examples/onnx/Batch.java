package io.warcflow.examples.onnx;

import ai.onnxruntime.platform.Fp16Conversions;
import io.warcflow.files.PermanentException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** The inputs for one run of a model, in memory that the runtime reads without a copy. One thread. */
final class Batch {
    private final LoadedModel model;
    private final long[] shape;
    private final int rowLength;
    private final int capacity;
    private final boolean fixed;
    private final ByteBuffer values;
    private int size;

    /** @param wanted the most rows, unless the model fixes their number */
    Batch(LoadedModel model, long[] rowShape, int wanted) {
        long rows = model.inputShape()[0];
        this.model = model;
        this.fixed = rows > 0;
        this.capacity = fixed ? Math.toIntExact(rows) : wanted;
        this.shape = LongStream.concat(LongStream.of(capacity), LongStream.of(rowShape))
                .toArray();
        this.rowLength = Math.toIntExact(LongStream.of(rowShape).reduce(1, Math::multiplyExact));
        this.values = ByteBuffer.allocateDirect(Math.toIntExact((long) capacity * rowLength * model.inputType().size))
                .order(ByteOrder.nativeOrder());
    }

    int rowLength() {
        return rowLength;
    }

    boolean isFull() {
        return size == capacity;
    }

    void add(float[] row) {
        switch (model.inputType()) {
            case UINT8 -> {
                for (float value : row) {
                    values.put((byte) Math.max(0, Math.min(255, Math.round(value))));
                }
            }
            case FLOAT16 -> {
                for (float value : row) {
                    values.putShort(Fp16Conversions.floatToFp16(value));
                }
            }
            default -> {
                values.asFloatBuffer().put(row);
                values.position(values.position() + row.length * Float.BYTES);
            }
        }
        size++;
    }

    /** Empties the batch, and returns an output for each row. Rows that only fill a fixed batch up give none. */
    List<float[]> run() throws PermanentException {
        int rows = fixed ? capacity : size;
        shape[0] = rows;
        FloatBuffer output = model.run(values.position(0).limit(values.capacity() / capacity * rows), shape);
        int length = output.remaining() / rows;
        List<float[]> outputs = new ArrayList<>();
        for (; size > 0; size--) {
            float[] row = new float[length];
            output.get(row);
            outputs.add(row);
        }
        values.clear();
        return outputs;
    }
}
