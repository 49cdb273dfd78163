package io.warcflow.examples.classify;

/**
 * The likeliest class of an image.
 *
 * @param classIndex its place in the model's output, from 0
 * @param score its probability
 */
public record Prediction(String file, int classIndex, float score) {}
