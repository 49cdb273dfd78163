package io.warcflow.examples.classify;

import java.util.Locale;

/** The values that a model was trained on: for each channel, (value from 0 to 255 - mean) / deviation. */
public enum Normalization {
    /** PyTorch's, and that of most models in the ONNX Model Zoo. */
    IMAGENET(123.675f, 116.28f, 103.53f, 58.395f, 57.12f, 57.375f),
    /** From -1 to 1, as for TensorFlow's Inception and MobileNet. */
    SYMMETRIC(127.5f, 127.5f, 127.5f, 127.5f, 127.5f, 127.5f),
    /** From 0 to 1. */
    UNIT(0, 0, 0, 255, 255, 255),
    /** From 0 to 255, for a model that normalizes for itself. */
    RAW(0, 0, 0, 1, 1, 1),
    /** Blue, green and red, less their means. */
    CAFFE(103.939f, 116.779f, 123.68f, 1, 1, 1);

    @SuppressWarnings("ImmutableEnumChecker") // Never changed, and never handed out.
    private final float[] meansAndDeviations;

    Normalization(float... meansAndDeviations) {
        this.meansAndDeviations = meansAndDeviations;
    }

    /** The model's value for a channel of the RGB pixel that begins at this index. */
    float apply(byte[] rgb, int pixel, int channel) {
        int value = rgb[pixel + (this == CAFFE ? 2 - channel : channel)] & 255;
        return (value - meansAndDeviations[channel]) / meansAndDeviations[3 + channel];
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
