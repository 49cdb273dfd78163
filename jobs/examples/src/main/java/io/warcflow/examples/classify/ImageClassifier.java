package io.warcflow.examples.classify;

import io.warcflow.examples.onnx.LoadedModel;
import io.warcflow.examples.onnx.OnnxModel;
import io.warcflow.examples.onnx.RunModel;
import io.warcflow.files.Outcome;
import io.warcflow.files.PermanentException;
import io.warcflow.files.Reject;
import io.warcflow.files.Step;
import io.warcflow.files.UsageException;
import io.warcflow.files.input.Inputs;
import io.warcflow.files.input.Remote;
import io.warcflow.files.types.ValueType;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * Classifies images with an ONNX model, whose layout, input size and classes it finds out.
 *
 * <pre>{@code
 * var classifier = ImageClassifier.load("mobilenetv2-12.onnx");
 * var predictions = Predictions.accepted(classifier.classify(env, "photos/"));
 * }</pre>
 */
public final class ImageClassifier {
    private static final int USUAL_SIZE = 224;

    /**
     * What a model does not tell.
     *
     * @param normalization if null, raw for a model that takes bytes, and otherwise ImageNet's
     * @param size the side of the input, for a model that leaves it open; if null, 224
     * @param crop the share of an image's shorter side that the model sees
     * @param maxPixels an image with more is rejected before it is decoded
     */
    public record Settings(
            @Nullable Normalization normalization, @Nullable Integer size, double crop, long maxPixels, int batchSize) {
        public static final Settings DEFAULT = new Settings(null, null, 0.875, 120_000_000, 8);

        public Settings {
            if (size != null && (size < 1 || size > 2048)) {
                throw new UsageException("The image size must be between 1 and 2,048.");
            }
            if (!(crop > 0 && crop <= 1)) {
                throw new UsageException("The crop must be above 0 and at most 1.");
            }
            if (maxPixels < 1) {
                throw new UsageException("The limit on pixels must be at least 1.");
            }
        }
    }

    private final ImageFormat format;
    private final RunModel<byte[], Tuple2<Integer, Float>> run;
    private final int classes;

    private ImageClassifier(ImageFormat format, RunModel<byte[], Tuple2<Integer, Float>> run, int classes) {
        this.format = format;
        this.run = run;
        this.classes = classes;
    }

    public static ImageClassifier load(String model) throws IOException {
        return load(OnnxModel.at(model, Remote.DEFAULT), Settings.DEFAULT);
    }

    /**
     * Tries the model here, so that a wrong one is refused before a job starts.
     *
     * @throws UsageException if it is no classifier of images
     */
    public static ImageClassifier load(OnnxModel model, Settings settings) throws IOException {
        try (LoadedModel loaded = model.open()) {
            BestClass best = fit(model, loaded, settings);
            int classes;
            try {
                classes = loaded.outputLength(best.shape());
            } catch (PermanentException e) {
                throw new UsageException(String.valueOf(e.getMessage()), e);
            }
            return new ImageClassifier(
                    new ImageFormat(new Framing(best.width(), best.height(), settings.crop()), settings.maxPixels()),
                    new RunModel<>(model, best, Types.TUPLE(Types.INT, Types.FLOAT), settings.batchSize()),
                    classes);
        }
    }

    private static BestClass fit(OnnxModel model, LoadedModel loaded, Settings settings) {
        long[] shape = loaded.inputShape();
        // Some exporters leave even the channels open; theirs come first.
        if (shape.length != 4 || (shape[1] != 3 && shape[3] != 3 && shape[1] > 0)) {
            throw new UsageException(model + " takes " + Arrays.toString(shape)
                    + ", not color images as [batch, 3, height, width] or [batch, height, width, 3].");
        }
        boolean channelsFirst = shape[1] == 3 || shape[3] != 3;
        return new BestClass(
                side(shape[channelsFirst ? 3 : 2], settings.size()),
                side(shape[channelsFirst ? 2 : 1], settings.size()),
                channelsFirst,
                Objects.requireNonNullElse(
                        settings.normalization(), loaded.takesBytes() ? Normalization.RAW : Normalization.IMAGENET));
    }

    private static int side(long ofModel, @Nullable Integer wanted) {
        if (ofModel < 1) {
            return Objects.requireNonNullElse(wanted, USUAL_SIZE);
        }
        if (wanted != null && wanted != ofModel) {
            throw new UsageException(
                    "The model fixes the image size at " + ofModel + ", so it cannot be " + wanted + ".");
        }
        return Math.toIntExact(ofModel);
    }

    public int classes() {
        return classes;
    }

    /** Classifies the images in files, folders and globs. */
    public DataStream<Outcome<Prediction>> classify(StreamExecutionEnvironment env, String... inputs)
            throws IOException {
        return classify(env, Inputs.of(inputs));
    }

    public DataStream<Outcome<Prediction>> classify(StreamExecutionEnvironment env, Inputs inputs) throws IOException {
        // A small image costs the model as much as a large one, so files are handed out one by one.
        var images = source(inputs).minSplitSize(1).buildOutcomes();
        return runModel(env.fromSource(images, WatermarkStrategy.noWatermarks(), "Read images"))
                .flatMap(new ToPrediction(), ValueType.outcomesOf(Predictions.TYPE))
                .name("Predict");
    }

    ImageSource source(Inputs inputs) {
        return new ImageSource(inputs, format);
    }

    SingleOutputStreamOperator<Outcome<Tuple2<String, Tuple2<Integer, Float>>>> runModel(
            DataStream<Outcome<Tuple2<String, byte[]>>> images) {
        return run.onOutcomes(images, Types.STRING);
    }

    static final class ToPrediction extends Step<Tuple2<String, Tuple2<Integer, Float>>, Prediction> {
        private static final long serialVersionUID = 1;

        @Override
        protected void apply(Tuple2<String, Tuple2<Integer, Float>> result, Collector<Outcome<Prediction>> out) {
            out.collect(
                    result.f1.f1.isNaN()
                            ? Outcome.rejected(
                                    Reject.ofFile(result.f0, "no-score", "the model gave no numbers for it."))
                            : Outcome.of(new Prediction(result.f0, result.f1.f0, result.f1.f1)));
        }
    }
}
