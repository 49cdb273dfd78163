package io.warcflow.examples.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes a tiny ONNX model: each channel's mean, then one layer of given weights. Field numbers are those of onnx.proto.
 *
 * @param shape of the input, with -1 where it is open; the channels are last if that dimension is 3
 * @param weights three for each class
 */
public record ToyModel(List<Integer> shape, List<Float> weights, int inputType, boolean softmax) {
    public static final int FLOAT = 1;
    public static final int UINT8 = 2;
    public static final int FLOAT16 = 10;

    /** The classes are red, green, blue and yellow. */
    public static ToyModel colors(Integer... shape) {
        return new ToyModel(
                List.of(shape), List.of(2f, -1f, -1f, -1f, 2f, -1f, -1f, -1f, 2f, 1f, 1f, -2f), FLOAT, false);
    }

    public ToyModel taking(int type) {
        return new ToyModel(shape, weights, type, softmax);
    }

    public ToyModel withSoftmax() {
        return new ToyModel(shape, weights, inputType, true);
    }

    public Path writeTo(Path file) throws IOException {
        int classes = weights.size() / 3;
        ByteBuffer raw = ByteBuffer.allocate(weights.size() * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        weights.forEach(raw::putFloat);
        Message graph = new Message()
                .put(1, node("Cast", "image", "floats").put(5, attribute("to", FLOAT)))
                .put(
                        1,
                        shape.get(3) == 3
                                ? node("Transpose", "floats", "planes").put(5, attribute("perm", 0, 3, 1, 2))
                                : node("Identity", "floats", "planes"))
                .put(1, node("GlobalAveragePool", "planes", "pooled"))
                .put(1, node("Flatten", "pooled", "means"))
                .put(1, node("Gemm", "means", "logits").put(1, "weights").put(5, attribute("transB", 1)))
                .put(1, node(softmax ? "Softmax" : "Identity", "logits", "scores"))
                .put(2, "toy")
                .put(
                        5,
                        new Message()
                                .put(1, classes)
                                .put(1, 3)
                                .put(2, FLOAT)
                                .put(8, "weights")
                                .put(9, raw.array()))
                .put(11, tensor("image", inputType, shape))
                .put(12, tensor("scores", FLOAT, List.of(shape.get(0), classes)));
        return Files.write(
                file,
                new Message()
                        .put(1, 8)
                        .put(7, graph)
                        .put(8, new Message().put(2, 13))
                        .toBytes());
    }

    private static Message node(String operator, String input, String output) {
        return new Message().put(1, input).put(2, output).put(4, operator);
    }

    private static Message attribute(String name, int... values) {
        boolean single = values.length == 1;
        Message attribute = new Message().put(1, name).put(20, single ? 2 : 7);
        IntStream.of(values).forEach(value -> attribute.put(single ? 3 : 8, value));
        return attribute;
    }

    private static Message tensor(String name, int type, List<Integer> sizes) {
        Message dimensions = new Message();
        sizes.forEach(size -> dimensions.put(1, size < 0 ? new Message() : new Message().put(1, size)));
        return new Message()
                .put(1, name)
                .put(2, new Message().put(1, new Message().put(1, type).put(2, dimensions)));
    }

    private static final class Message {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        Message put(int field, int number) {
            return varint(field << 3).varint(number);
        }

        Message put(int field, String text) {
            return put(field, text.getBytes(UTF_8));
        }

        Message put(int field, Message inner) {
            return put(field, inner.toBytes());
        }

        Message put(int field, byte[] content) {
            varint((field << 3) | 2).varint(content.length).bytes.writeBytes(content);
            return this;
        }

        private Message varint(int number) {
            bytes.write(number < 128 ? number : number | 128);
            return number < 128 ? this : varint(number >>> 7);
        }

        byte[] toBytes() {
            return bytes.toByteArray();
        }
    }
}
