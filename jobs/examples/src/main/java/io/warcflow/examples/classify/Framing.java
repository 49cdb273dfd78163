package io.warcflow.examples.classify;

import java.awt.image.BufferedImage;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Set;

/**
 * Takes the middle of an image, upright, at a model's size. It scales with a triangle filter as wide as the reduction,
 * so every pixel counts; Java's own bilinear scaling looks at four, and turns fine patterns into false ones.
 *
 * @param crop the share that is kept of the largest middle part with the frame's proportions
 */
record Framing(int width, int height, double crop) implements Serializable {
    /** What a stretch of stored pixels gives to one scaled pixel. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and read for every pixel.
    private record Taps(int first, float[] weights) {
        static Taps of(int index, int stored, double scale, int scaled) {
            double middle = stored / 2.0 + (index + 0.5 - scaled / 2.0) * scale;
            double reach = Math.max(scale, 1);
            int first = Math.max((int) (middle - reach + 0.5), 0);
            float[] weights = new float[Math.min((int) (middle + reach + 0.5), stored) - first];
            float sum = 0;
            for (int i = 0; i < weights.length; i++) {
                weights[i] = (float) Math.max(1 - Math.abs(first + i + 0.5 - middle) / reach, 0);
                sum += weights[i];
            }
            for (int i = 0; i < weights.length; i++) {
                weights[i] /= sum;
            }
            return new Taps(first, weights);
        }
    }

    /** Red, green and blue of each pixel, row by row. */
    byte[] apply(BufferedImage image, int orientation) {
        // The middle is the same in every orientation, so only the small result needs turning.
        boolean sideways = orientation >= 5;
        int columns = sideways ? height : width;
        int rows = sideways ? width : height;
        boolean mirrorColumns = Set.of(2, 3, 7, 8).contains(orientation);
        boolean mirrorRows = Set.of(3, 4, 6, 7).contains(orientation);
        double scale = crop * Math.min((double) image.getWidth() / columns, (double) image.getHeight() / rows);
        Taps[] across = new Taps[columns];
        Arrays.setAll(across, x -> Taps.of(x, image.getWidth(), scale, columns));

        RgbRows stored = new RgbRows(image);
        float[][] narrowed = new float[image.getHeight()][];
        byte[] pixels = new byte[width * height * 3];
        for (int y = 0; y < rows; y++) {
            Taps down = Taps.of(y, image.getHeight(), scale, rows);
            float[] line = new float[columns * 3];
            for (int tap = 0; tap < down.weights.length; tap++) {
                int source = down.first + tap;
                if (narrowed[source] == null) {
                    narrowed[source] = narrow(stored.row(source), across);
                }
                for (int i = 0; i < line.length; i++) {
                    line[i] += narrowed[source][i] * down.weights[tap];
                }
            }
            int row = mirrorRows ? rows - 1 - y : y;
            for (int x = 0; x < columns; x++) {
                int column = mirrorColumns ? columns - 1 - x : x;
                int place = sideways ? column * width + row : row * width + column;
                for (int color = 0; color < 3; color++) {
                    pixels[place * 3 + color] = (byte) Math.min(Math.round(line[x * 3 + color]), 255);
                }
            }
        }
        return pixels;
    }

    private static float[] narrow(float[] row, Taps[] across) {
        float[] narrowed = new float[across.length * 3];
        for (int x = 0; x < across.length; x++) {
            Taps taps = across[x];
            for (int color = 0; color < 3; color++) {
                float sum = 0;
                for (int tap = 0; tap < taps.weights.length; tap++) {
                    sum += row[(taps.first + tap) * 3 + color] * taps.weights[tap];
                }
                narrowed[x * 3 + color] = sum;
            }
        }
        return narrowed;
    }
}
