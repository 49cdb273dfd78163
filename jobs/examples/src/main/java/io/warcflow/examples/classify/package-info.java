/** Classifies images with an ONNX model: the classify command, and the steps of its notebook. */
@NullMarked
package io.warcflow.examples.classify;

import org.jspecify.annotations.NullMarked;
