package io.warcflow.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import java.util.Optional;
import org.mozilla.universalchardet.UniversalDetector;

/** Guesses the charset of a page that declares none. */
final class DetectedCharset {
    private static final Charset DEFAULT = Charset.forName("windows-1252");
    private static final Charset ISO_2022_JP = Charset.forName("ISO-2022-JP");
    private static final int SAMPLE_BYTES = 32 * 1024;
    private static final int CONTEXT_BYTES = 32;

    /** Legacy double-byte text forms valid UTF-8 by chance, but far less often than it forms errors. */
    private static final int CHARACTERS_PER_ERROR = 4;

    private DetectedCharset() {}

    static Charset of(byte[] page, int from, int to) {
        byte[] bytes = Arrays.copyOfRange(page, from, to);
        if (isIso2022Jp(bytes)) {
            return ISO_2022_JP;
        }
        if (isUtf8(bytes)) {
            return UTF_8;
        }
        byte[] sample = sample(bytes);
        if (isLatin(sample)) {
            return DEFAULT;
        }
        var detector = new UniversalDetector();
        detector.handleData(sample);
        detector.dataEnd();
        return Optional.ofNullable(detector.getDetectedCharset())
                .map(name -> switch (name) {
                    case "MACCYRILLIC" -> "x-mac-cyrillic";
                    case "TIS620" -> "tis-620";
                    default -> name;
                })
                .flatMap(CharsetLabels::lookUp)
                .orElse(DEFAULT);
    }

    /** This encoding is all ASCII bytes, so it would pass for UTF-8. */
    private static boolean isIso2022Jp(byte[] bytes) {
        boolean shifts = false;
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] < 0) {
                return false;
            }
            shifts |= i >= 2 && bytes[i - 2] == 0x1B && bytes[i - 1] == '$' && (bytes[i] == 'B' || bytes[i] == '@');
        }
        return shifts;
    }

    /** Allows a last character that is cut short, and a few bad bytes among many good characters. */
    private static boolean isUtf8(byte[] bytes) {
        var decoder = UTF_8.newDecoder();
        var in = ByteBuffer.wrap(bytes);
        var out = CharBuffer.allocate(4096);
        long errors = 0;
        long characters = 0;
        CoderResult result;
        do {
            result = decoder.decode(in, out.clear(), false);
            for (int i = 0; i < out.position(); i++) {
                characters += out.get(i) > 0x7F ? 1 : 0;
            }
            if (result.isError()) {
                errors++;
                in.position(in.position() + result.length());
            }
        } while (!result.isUnderflow());
        return characters >= errors * CHARACTERS_PER_ERROR;
    }

    /** In Latin script most non-ASCII bytes stand alone. The detector took 1% of such pages for Chinese or Japanese. */
    private static boolean isLatin(byte[] sample) {
        int nonAscii = 0;
        int alone = 0;
        for (int i = 0; i < sample.length; i++) {
            if (sample[i] < 0) {
                nonAscii++;
                // Shift_JIS katakana, 0x83 and an ASCII byte, stand alone too.
                boolean joined = sample[i] == (byte) 0x83
                        || (i > 0 && sample[i - 1] < 0)
                        || (i + 1 < sample.length && sample[i + 1] < 0);
                alone += joined ? 0 : 1;
            }
        }
        return alone * 3 > nonAscii * 2;
    }

    /** Keeps the stretches around non-ASCII bytes, which bounds the detector's work wherever the text lies. */
    private static byte[] sample(byte[] bytes) {
        var sample = new ByteArrayOutputStream();
        int copied = 0;
        for (int i = 0; i < bytes.length && sample.size() < SAMPLE_BYTES; i++) {
            if (bytes[i] < 0) {
                int from = Math.max(copied, i - CONTEXT_BYTES);
                copied = i + Math.min(CONTEXT_BYTES, bytes.length - i);
                sample.write(bytes, from, copied - from);
            }
        }
        return sample.toByteArray();
    }
}
