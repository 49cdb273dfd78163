package io.warcflow.examples.onnx;

import io.warcflow.files.Outcome;
import io.warcflow.files.UsageException;
import io.warcflow.files.types.ValueType;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/**
 * Runs a model on the second field of each pair, and keeps the first as its key.
 *
 * <pre>{@code
 * var run = new RunModel<>(OnnxModel.at("prices.onnx", Remote.DEFAULT), new HousePrice(), Types.FLOAT, 32);
 * DataStream<Tuple2<String, Float>> prices = run.on(housesById, Types.STRING);
 * }</pre>
 *
 * <p>A worker loads the model once for all its subtasks. Results keep their inputs' order and timestamps. A batch runs
 * when it is full, before a checkpoint's barrier or a watermark, after a second, and at the end.
 *
 * @param batchSize the most inputs in one run; a model whose first dimension is fixed gets that many instead
 */
public record RunModel<I, O>(OnnxModel model, Inference<I, O> inference, TypeInformation<O> resultType, int batchSize) {
    public RunModel {
        if (batchSize < 1 || batchSize > 1024) {
            throw new UsageException("The batch size must be between 1 and 1,024.");
        }
    }

    public <K> DataStream<Tuple2<K, O>> on(DataStream<Tuple2<K, I>> inputs, TypeInformation<K> keyType) {
        DataStream<Outcome<Tuple2<K, I>>> outcomes = inputs.map(Outcome::of, ValueType.outcomesOf(inputs.getType()));
        return onOutcomes(outcomes, keyType)
                .map(result -> ((Outcome.Value<Tuple2<K, O>>) result).value(), Types.TUPLE(keyType, resultType));
    }

    /** As {@link #on}; the skips, rejects and counts of earlier steps pass through. */
    public <K> SingleOutputStreamOperator<Outcome<Tuple2<K, O>>> onOutcomes(
            DataStream<Outcome<Tuple2<K, I>>> inputs, TypeInformation<K> keyType) {
        TypeSerializer<K> keys =
                keyType.createSerializer(inputs.getExecutionConfig().getSerializerConfig());
        TypeInformation<Tuple2<K, O>> results = Types.TUPLE(keyType, resultType);
        return inputs.transform(
                "Run model", ValueType.outcomesOf(results), new InferenceOperator<>(model, inference, batchSize, keys));
    }
}
