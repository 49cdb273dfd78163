package io.warcflow.examples.classify;

import io.warcflow.examples.onnx.Inference;
import org.apache.flink.api.java.tuple.Tuple2;

/** From framed pixels to the likeliest class and its probability, which is NaN if the model gave no numbers. */
record BestClass(int width, int height, boolean channelsFirst, Normalization normalization)
        implements Inference<byte[], Tuple2<Integer, Float>> {
    @Override
    public long[] shape() {
        return channelsFirst ? new long[] {3, height, width} : new long[] {height, width, 3};
    }

    @Override
    public void encode(byte[] rgb, float[] row) {
        int pixels = width * height;
        for (int channel = 0; channel < 3; channel++) {
            for (int pixel = 0; pixel < pixels; pixel++) {
                row[channelsFirst ? channel * pixels + pixel : pixel * 3 + channel] =
                        normalization.apply(rgb, pixel * 3, channel);
            }
        }
    }

    @Override
    public Tuple2<Integer, Float> decode(float[] scores) {
        int best = 0;
        double sum = 0;
        boolean negative = false;
        for (int index = 0; index < scores.length; index++) {
            best = scores[index] > scores[best] ? index : best;
            sum += scores[index];
            negative |= scores[index] < 0;
        }
        // A quantized model's probabilities add up to about 1, or to less where the small ones became 0.
        if (!negative && sum > 0 && sum < 1.05) {
            return Tuple2.of(best, Math.min(scores[best], 1));
        }
        double odds = 0;
        for (float logit : scores) {
            odds += Math.exp(logit - scores[best]);
        }
        return Tuple2.of(best, (float) (1 / odds));
    }
}
