package io.warcflow.examples.classify;

import static io.warcflow.examples.classify.ToyData.disc;
import static io.warcflow.examples.classify.ToyData.encode;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.twelvemonkeys.imageio.color.ColorSpaces;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImagesTest {
    private static int[] pixels(byte[] file, int width, int height) throws BadImage {
        ImageDecoder.Decoded decoded = ImageDecoder.decode(file, 1_000_000);
        byte[] rgb = new Framing(width, height, 1).apply(decoded.image(), decoded.orientation());
        return IntStream.range(0, rgb.length).map(i -> rgb[i] & 255).toArray();
    }

    private static void assertColor(byte[] file, int red, int green, int blue) throws BadImage {
        int[] found = pixels(file, 1, 1);
        assertThat(found[0]).isCloseTo(red, within(4));
        assertThat(found[1]).isCloseTo(green, within(4));
        assertThat(found[2]).isCloseTo(blue, within(4));
    }

    private static String reason(byte[] file) {
        try {
            pixels(file, 2, 2);
            return "accepted";
        } catch (BadImage e) {
            return e.rejectOf("file").reason();
        }
    }

    private static byte[] insert(byte[] file, int at, String hex) {
        byte[] added = HexFormat.of().parseHex(hex);
        return ByteBuffer.allocate(file.length + added.length)
                .put(file, 0, at)
                .put(added)
                .put(file, at, file.length - at)
                .array();
    }

    private static byte[] grey(int bits, int dataType, int... samples) throws IOException {
        BufferedImage image = (samples.length == 1
                        ? ImageTypeSpecifier.createGrayscale(bits, dataType, false)
                        : ImageTypeSpecifier.createGrayscale(bits, dataType, false, false))
                .createBufferedImage(1, 1);
        image.getRaster().setPixel(0, 0, samples);
        return encode(image, "png");
    }

    /** The stored image has the cells 012 over 345. */
    @ParameterizedTest
    @CsvSource({
        "1,3,012345",
        "2,3,210543",
        "3,3,543210",
        "4,3,345012",
        "5,2,031425",
        "6,2,304152",
        "7,2,524130",
        "8,2,251403"
    })
    void everyOrientationIsTurnedUpright(int orientation, int width, String cells) throws Exception {
        BufferedImage image = new BufferedImage(48, 32, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < 48 * 32; i++) {
            image.setRGB(i % 48, i / 48, 0x323232 * (i % 48 / 16 + i / 48 / 16 * 3));
        }
        String exif = "4d4d002a000000080001011200030000000100" + "0" + orientation + "000000000000";
        for (byte[] file : List.of(
                insert(encode(image, "jpg"), 2, "ffe10022457869660000" + exif),
                insert(encode(image, "png"), 33, "0000001a65584966" + exif + "00000000"))) {
            int height = 6 / width;
            int[] rgb = pixels(file, width * 3, height * 3);
            assertThat(IntStream.range(0, 6)
                            .map(cell -> rgb[((cell / width * 3 + 1) * width * 3 + cell % width * 3 + 1) * 3])
                            .mapToObj(value -> String.valueOf(Math.round(value / 50f)))
                            .collect(Collectors.joining()))
                    .isEqualTo(cells);
        }
    }

    /** Adobe's files hold 255 for no ink; YCCK has the luma and chroma of the inks themselves. */
    @ParameterizedTest
    @CsvSource({"0, 255, 0, 0", "2, 179, 171, 21"})
    void magentaAndYellowInkAreRed(int transform, int first, int second, int third) throws Exception {
        WritableRaster inks = Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, 8, 8, 4, null);
        for (int i = 0; i < 64; i++) {
            inks.setPixel(i % 8, i / 8, new int[] {first, second, third, 255});
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
        try (var out = new MemoryCacheImageOutputStream(file)) {
            writer.setOutput(out);
            writer.write(new IIOImage(inks, null, null));
        }
        int[] rgb = pixels(insert(file.toByteArray(), 2, "ffee000e41646f62650064000000000" + transform), 1, 1);
        assertThat(rgb[0]).isGreaterThan(200);
        assertThat(Math.max(rgb[1], rgb[2])).isLessThan(70);
    }

    @Test
    void halfBlackInkInATiffIsMiddleGrey() throws Exception {
        BufferedImage image = ImageTypeSpecifier.createInterleaved(
                        ColorSpaces.getColorSpace(ColorSpaces.CS_GENERIC_CMYK),
                        new int[] {0, 1, 2, 3},
                        DataBuffer.TYPE_BYTE,
                        false,
                        false)
                .createBufferedImage(1, 1);
        image.getRaster().setPixel(0, 0, new int[] {0, 0, 0, 128});
        assertThat(pixels(encode(image, "tiff"), 1, 1)[0]).isBetween(110, 160);
    }

    @Test
    void greyKeepsItsBrightnessAtAnyDepthAndTransparencyIsWhite() throws Exception {
        assertColor(grey(8, DataBuffer.TYPE_BYTE, 100), 100, 100, 100);
        assertColor(grey(16, DataBuffer.TYPE_USHORT, 100 * 257), 100, 100, 100);
        assertColor(grey(16, DataBuffer.TYPE_USHORT, 55 * 257, 32768), 155, 155, 155);
        BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, 0x80ff0000);
        assertColor(encode(image, "png"), 255, 127, 127);
    }

    @Test
    void fineStripesBecomeGreyAndTheMarginsAreCut() {
        BufferedImage image = new BufferedImage(270, 90, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < 270 * 90; i++) {
            image.setRGB(i % 270, i / 270, Math.abs(i % 270 - 135) > 60 ? 0xff0000 : i % 2 * 0xffffff);
        }
        for (byte value : new Framing(10, 10, 1).apply(image, 1)) {
            assertThat(value & 255).isBetween(122, 133);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jpg", "png", "gif", "bmp", "tiff"})
    void fileThatIsCutOffAnywhereIsAReject(String format) throws IOException {
        byte[] whole = encode(disc(Color.RED, 25), format);
        assertThat(reason(whole)).isEqualTo("accepted");
        for (int length = 0; length < whole.length - 8; length += whole.length / 23) {
            assertThat(reason(Arrays.copyOf(whole, length)))
                    .as("%d bytes", length)
                    .isIn("corrupt-image", "not-an-image");
        }
    }

    @Test
    void damageWithinAFileIsAReject() throws IOException {
        byte[] png = encode(disc(Color.RED, 25), "png");
        png[png.length - 18] ^= 1;
        assertThat(reason(png)).isEqualTo("corrupt-image");
        byte[] jpeg = encode(disc(Color.RED, 25), "jpg");
        assertThat(reason(insert(Arrays.copyOf(jpeg, jpeg.length - 200), jpeg.length - 200, "ffd9")))
                .isEqualTo("corrupt-image");
        assertThat(reason("<html>Not found, try again</html>".getBytes(UTF_8))).isEqualTo("not-an-image");
    }

    @Test
    void absurdSizeIsRefusedByTheHeader() throws IOException {
        byte[] jpeg = encode(disc(Color.RED, 25), "jpg");
        int frame = new String(jpeg, ISO_8859_1).indexOf("\u00ff\u00c0");
        ByteBuffer.wrap(jpeg).putShort(frame + 5, (short) 30_000).putShort(frame + 7, (short) 30_000);
        assertThat(reason(jpeg)).isEqualTo("image-too-large");
    }
}
