package io.warcflow.examples.classify;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;

/** The rows of any image as red, green and blue from 0 to 255, over white where it is transparent. */
final class RgbRows {
    private final BufferedImage image;
    private final ColorModel colors;
    private final boolean plain;
    private final int[] samples;
    private final float[] rgb;

    RgbRows(BufferedImage image) {
        this.image = image;
        this.colors = image.getColorModel();
        ColorSpace space = colors.getColorSpace();
        // Java takes stored grey for linear light, and getRGB would brighten it.
        this.plain = colors instanceof ComponentColorModel
                && colors.getTransferType() <= DataBuffer.TYPE_USHORT
                && (space.isCS_sRGB() || space.getType() == ColorSpace.TYPE_GRAY);
        this.samples = new int[image.getWidth() * colors.getNumComponents()];
        this.rgb = new float[image.getWidth() * 3];
    }

    /** Valid until the next call. */
    float[] row(int y) {
        if (plain) {
            readSamples(y);
        } else {
            readConverted(y);
        }
        return rgb;
    }

    private void readSamples(int y) {
        int width = image.getWidth();
        image.getRaster().getPixels(0, y, width, 1, samples);
        int bands = colors.getNumComponents();
        int nextColor = colors.getNumColorComponents() == 1 ? 0 : 1;
        float unit = 1f / ((1 << colors.getComponentSize(0)) - 1);
        for (int x = 0; x < width; x++) {
            float alpha = colors.hasAlpha() ? samples[x * bands + bands - 1] * unit : 1;
            float weight = colors.isAlphaPremultiplied() ? unit : unit * alpha;
            for (int color = 0; color < 3; color++) {
                rgb[x * 3 + color] = 255 * (samples[x * bands + color * nextColor] * weight + (1 - alpha));
            }
        }
    }

    private void readConverted(int y) {
        int width = image.getWidth();
        image.getRGB(0, y, width, 1, samples, 0, width);
        for (int x = 0; x < width; x++) {
            float alpha = (samples[x] >>> 24) / 255f;
            for (int color = 0; color < 3; color++) {
                rgb[x * 3 + color] = ((samples[x] >> (16 - 8 * color)) & 255) * alpha + 255 * (1 - alpha);
            }
        }
    }
}
