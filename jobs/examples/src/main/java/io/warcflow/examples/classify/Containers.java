package io.warcflow.examples.classify;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEG;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegment;
import com.twelvemonkeys.imageio.metadata.jpeg.JPEGSegmentUtil;
import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;

/** What ImageIO's readers pass over in a file: its EXIF orientation, and the lengths and checksums of its chunks. */
final class Containers {
    private static final int UPRIGHT = 1;
    private static final int SEPARATED = 5;
    private static final byte[] NO_EXIF = {};

    private Containers() {}

    static int checkAndFindOrientation(byte[] file, String format) throws IOException, BadImage {
        return orientation(
                switch (format.toLowerCase(Locale.ROOT)) {
                    case "jpeg", "jpg" -> exifOfJpeg(file);
                    case "png" -> exifOfPng(file);
                    case "webp" -> exifOfWebp(file);
                    case "tif", "tiff" -> file;
                    default -> NO_EXIF;
                });
    }

    private static byte[] exifOfJpeg(byte[] file) throws IOException {
        List<JPEGSegment> found = JPEGSegmentUtil.readSegments(new ByteArrayImageInputStream(file), JPEG.APP1, "Exif");
        return found.isEmpty() ? NO_EXIF : found.get(0).segmentData().readAllBytes();
    }

    private static byte[] exifOfPng(byte[] file) throws IOException, BadImage {
        ByteBuffer numbers = ByteBuffer.wrap(file);
        byte[] exif = NO_EXIF;
        String type = "";
        for (int at = 8; !type.equals("IEND"); ) {
            int length = lengthAt(numbers, at, file.length - at - 12);
            type = new String(file, at + 4, 4, US_ASCII);
            CRC32 checksum = new CRC32();
            checksum.update(file, at + 4, length + 4);
            // Damage to a comment or the like does the picture no harm.
            if (Character.isUpperCase(type.charAt(0)) && (int) checksum.getValue() != numbers.getInt(at + 8 + length)) {
                throw BadImage.corrupt("a checksum does not match");
            }
            if (type.equals("eXIf")) {
                exif = Arrays.copyOfRange(file, at + 8, at + 8 + length);
            }
            at += length + 12;
        }
        return exif;
    }

    private static byte[] exifOfWebp(byte[] file) throws IOException {
        ByteBuffer numbers = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        int end = 8 + lengthAt(numbers, 4, file.length - 8);
        for (int at = 12; at < end; ) {
            int length = lengthAt(numbers, at + 4, end - at - 8);
            if (new String(file, at, 4, US_ASCII).equals("EXIF")) {
                return Arrays.copyOfRange(file, at + 8, at + 8 + length);
            }
            at += 8 + length + length % 2;
        }
        return NO_EXIF;
    }

    private static int lengthAt(ByteBuffer numbers, int at, int room) throws EOFException {
        if (room < 0 || Integer.toUnsignedLong(numbers.getInt(at)) > room) {
            throw new EOFException();
        }
        return numbers.getInt(at);
    }

    /** Whether a TIFF's samples are inks. */
    static boolean isSeparated(byte[] tiff) {
        return tag(tiff, TIFF.TAG_PHOTOMETRIC_INTERPRETATION) == SEPARATED;
    }

    /** As in a viewer, an image whose EXIF data cannot be read stands as it is stored. */
    private static int orientation(byte[] exif) {
        int orientation = tag(exif, TIFF.TAG_ORIENTATION);
        return orientation >= 1 && orientation <= 8 ? orientation : UPRIGHT;
    }

    /** A number of the first image, or -1. */
    private static int tag(byte[] exif, int id) {
        // A JPEG's has "Exif" and two zeros before it, and some writers keep those in other formats.
        int start = exif.length > 6 && exif[0] == 'E' ? 6 : 0;
        if (exif.length == start) {
            return -1;
        }
        try {
            Entry entry = new TIFFReader()
                    .read(new ByteArrayImageInputStream(exif, start, exif.length - start))
                    .getEntryById(id);
            return entry != null && entry.getValue() instanceof Number number ? number.intValue() : -1;
        } catch (IOException | RuntimeException unreadable) {
            return -1;
        }
    }
}
