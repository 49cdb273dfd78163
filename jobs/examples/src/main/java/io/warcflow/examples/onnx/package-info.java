/** Runs an ONNX model over a stream of keyed inputs. It knows nothing of images. */
@NullMarked
package io.warcflow.examples.onnx;

import org.jspecify.annotations.NullMarked;
