package io.warcflow.examples.classify;

import io.warcflow.examples.onnx.ToyModel;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;

/** Makes the notebook's images, model and labels. Its argument is the folder, {@code notebooks/data/classify}. */
public final class ToyData {
    private ToyData() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Path images = Files.createDirectories(folder.resolve("images"));
        ToyModel.colors(-1, 3, 32, 32).writeTo(folder.resolve("toy.onnx"));
        Files.write(folder.resolve("labels.txt"), List.of("red", "green", "blue", "yellow"));
        List<Color> colors =
                List.of(new Color(0xd03020), new Color(0x30a040), new Color(0x2050d0), new Color(0xf0e020));
        String classes = "020312020120";
        for (int n = 0; n < classes.length(); n++) {
            String format = n % 2 == 0 ? "png" : "jpg";
            Files.write(
                    images.resolve("disc-" + (n + 10) + "." + format),
                    encode(disc(colors.get(classes.charAt(n) - '0'), 14 + n), format));
        }
        byte[] whole = encode(disc(Color.RED, 24), "jpg");
        Files.write(images.resolve("cut-off.jpg"), Arrays.copyOf(whole, whole.length - 200));
    }

    static BufferedImage disc(Color color, int radius) {
        BufferedImage image = new BufferedImage(80, 60, BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < 60; y++) {
            for (int x = 0; x < 80; x++) {
                image.setRGB(x, y, Math.hypot(x - 40, y - 30) < radius ? color.getRGB() : 0x7c7468);
            }
        }
        return image;
    }

    static byte[] encode(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        if (!ImageIO.write(image, format, file)) {
            throw new IOException("This image cannot be written as " + format + ".");
        }
        return file.toByteArray();
    }
}
