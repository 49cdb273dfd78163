package io.warcflow.examples.classify;

import com.twelvemonkeys.imageio.color.ColorSpaces;
import com.twelvemonkeys.imageio.plugins.jpeg.JPEGImageReaderSpi;
import com.twelvemonkeys.imageio.plugins.webp.WebPImageReaderSpi;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.WritableRaster;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.spi.IIORegistry;
import javax.imageio.spi.ImageReaderSpi;
import javax.imageio.spi.ServiceRegistry;
import javax.imageio.stream.ImageInputStream;

/** Decodes an image by its content, and refuses what ImageIO would fill up with grey. */
final class ImageDecoder {
    private static final int LONGEST_SIDE = 65_535;

    /** Of a larger image only every nth row and column is kept, which bounds the heap that one takes. */
    private static final double MOST_DECODED_PIXELS = 16e6;

    /** Other warnings are about metadata, or about padding that many cameras write. */
    private static final Pattern LOST_PIXELS =
            Pattern.compile("(?i)truncated|premature end|bad huffman|bad arithmetic|instead of RST");

    private static final List<ImageReaderSpi> FORMATS = formats();

    /** @param orientation as in EXIF, from 1 to 8 */
    record Decoded(BufferedImage image, int orientation) {}

    private ImageDecoder() {}

    /**
     * ImageIO's own registry is one for the process: it lacks the plugins in a job's jar, or holds those of an earlier
     * job, whose class loader is closed. So only the JDK's readers are taken from it.
     */
    private static List<ImageReaderSpi> formats() {
        ServiceRegistry ours =
                new ServiceRegistry(List.<Class<?>>of(ImageReaderSpi.class).iterator());
        List<ImageReaderSpi> formats = new ArrayList<>(List.of(new JPEGImageReaderSpi(), new WebPImageReaderSpi()));
        IIORegistry.getDefaultInstance()
                .getServiceProviders(ImageReaderSpi.class, false)
                .forEachRemaining(format -> {
                    // WBMP has no signature, so all sorts of files pass for it.
                    if (format.getClass().getModule().equals(ImageReaderSpi.class.getModule())
                            && !List.of(format.getFormatNames()).contains("wbmp")) {
                        formats.add(format);
                        ours.registerServiceProvider(format);
                    }
                });
        // This JPEG reader, which knows CMYK, now finds the JDK's to build on.
        ours.registerServiceProvider(formats.get(0));
        return List.copyOf(formats);
    }

    static Decoded decode(byte[] file, long maxPixels) throws BadImage {
        try (ImageInputStream in = new ByteArrayImageInputStream(file)) {
            // No image is shorter, and some readers fail in asking whether such a file is theirs.
            for (ImageReaderSpi format : file.length < 16 ? List.<ImageReaderSpi>of() : FORMATS) {
                if (format.canDecodeInput(in)) {
                    int orientation = Containers.checkAndFindOrientation(file, format.getFormatNames()[0]);
                    BufferedImage image = read(format.createReaderInstance(), in, maxPixels);
                    boolean inks = List.of(format.getFormatNames()).contains("tiff") && Containers.isSeparated(file);
                    return new Decoded(inks ? asInks(image) : image, orientation);
                }
            }
            throw BadImage.unknown();
        } catch (IOException | RuntimeException e) {
            // The bytes are in memory, so whatever a decoder throws is about them.
            throw BadImage.corrupt(e instanceof EOFException ? "it is cut off" : String.valueOf(e.getMessage()));
        }
    }

    /** Without a CMYK profile the JDK makes a TIFF's inks too pale, or takes them for RGB and alpha. */
    private static BufferedImage asInks(BufferedImage image) {
        ColorSpace found = image.getColorModel().getColorSpace();
        if (found instanceof ICC_ColorSpace && found.getType() == ColorSpace.TYPE_CMYK) {
            return image;
        }
        WritableRaster raster = image.getRaster();
        boolean alpha = raster.getNumBands() > 4;
        ColorModel inks = new ComponentColorModel(
                ColorSpaces.getColorSpace(ColorSpaces.CS_GENERIC_CMYK),
                alpha,
                false,
                alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
                raster.getTransferType());
        return new BufferedImage(inks, raster, false, null);
    }

    private static BufferedImage read(ImageReader reader, ImageInputStream in, long maxPixels)
            throws IOException, BadImage {
        try {
            List<String> warnings = new ArrayList<>();
            reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
            reader.setInput(in, false, true);
            long width = reader.getWidth(0);
            long height = reader.getHeight(0);
            if (width < 1 || height < 1) {
                throw BadImage.corrupt("it has no pixels");
            }
            if (width * height > maxPixels || Math.max(width, height) > LONGEST_SIDE) {
                throw BadImage.tooLarge(String.format(
                        Locale.ROOT,
                        "the image has %,d by %,d pixels; the limits are %,d in all (--max-pixels) and %,d on a side.",
                        width,
                        height,
                        maxPixels,
                        LONGEST_SIDE));
            }
            ImageReadParam wanted = reader.getDefaultReadParam();
            int step = (int) Math.ceil(Math.sqrt((double) (width * height) / MOST_DECODED_PIXELS));
            wanted.setSourceSubsampling(step, step, 0, 0);
            BufferedImage image = reader.read(0, wanted);
            for (String warning : warnings) {
                if (LOST_PIXELS.matcher(warning).find()) {
                    throw BadImage.corrupt(warning);
                }
            }
            return image;
        } finally {
            reader.dispose();
        }
    }
}
