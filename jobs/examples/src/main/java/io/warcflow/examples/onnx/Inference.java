package io.warcflow.examples.onnx;

import java.io.Serializable;

/** How one input becomes a row of a model's input tensor, and a row of its first output a result. */
public interface Inference<I, O> extends Serializable {
    /** The dimensions of one input, without that of the batch. */
    long[] shape();

    /** Fills all of {@code row}. The values are converted to the type that the model takes. */
    void encode(I input, float[] row);

    O decode(float[] row);
}
