package io.warcflow.examples.classify;

import io.warcflow.files.Outcome;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.GlobalWindows;

/** The steps that follow {@link ImageClassifier#classify} in a notebook. */
public final class Predictions {
    static final TypeInformation<Prediction> TYPE = TypeInformation.of(Prediction.class);

    /** How many images have a class as their likeliest. */
    public record ClassCount(int classIndex, long count) {}

    /** A {@link ClassCount} with its label. */
    public record LabelCount(int classIndex, String label, long count) {}

    private Predictions() {}

    public static DataStream<Prediction> accepted(DataStream<Outcome<Prediction>> outcomes) {
        return outcomes.filter(outcome -> outcome instanceof Outcome.Value)
                .map(outcome -> ((Outcome.Value<Prediction>) outcome).value(), TYPE);
    }

    /** For each rejected file, what is wrong with it. */
    public static DataStream<String> rejects(DataStream<Outcome<Prediction>> outcomes) {
        return outcomes.filter(outcome -> outcome instanceof Outcome.Rejected)
                .map(
                        outcome -> ((Outcome.Rejected<Prediction>) outcome)
                                .reject()
                                .message(),
                        Types.STRING);
    }

    /** One row for each class that occurs, at the end of the input. */
    public static DataStream<ClassCount> countByClass(DataStream<Prediction> predictions) {
        return predictions
                .map(prediction -> new ClassCount(prediction.classIndex(), 1), TypeInformation.of(ClassCount.class))
                .keyBy(ClassCount::classIndex, Types.INT)
                .window(GlobalWindows.createWithEndOfStreamTrigger())
                .reduce((one, other) -> new ClassCount(one.classIndex(), one.count() + other.count()));
    }

    /** The labels are few, so each subtask gets them all and the join needs no shuffle. */
    public static DataStream<LabelCount> joinLabels(DataStream<ClassCount> counts, Labels labels) {
        return counts.map(
                count -> new LabelCount(count.classIndex(), labels.of(count.classIndex()), count.count()),
                TypeInformation.of(LabelCount.class));
    }
}
