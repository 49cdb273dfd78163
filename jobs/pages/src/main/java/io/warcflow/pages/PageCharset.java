package io.warcflow.pages;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses a page's charset in the WHATWG order: byte-order mark, header, the page's own word, detection. */
final class PageCharset {
    private PageCharset() {}

    static Charset of(byte[] bytes, PageType type, @Nullable String contentType) {
        return evident(bytes, contentType)
                .or(() -> DeclaredCharset.find(bytes, type))
                .orElseGet(() -> DetectedCharset.of(bytes));
    }

    /** Returns the page's characters, without the byte-order mark. */
    static Reader reader(byte[] bytes, PageType type, @Nullable String contentType) {
        int mark = byteOrderMark(bytes)
                .map(charset -> charset.equals(UTF_8) ? 3 : 2)
                .orElse(0);
        return new InputStreamReader(
                new ByteArrayInputStream(bytes, mark, bytes.length - mark), of(bytes, type, contentType));
    }

    /** Returns the charset that the first bytes or the header give, with no search through the page. */
    static Optional<Charset> evident(byte[] bytes, @Nullable String contentType) {
        return byteOrderMark(bytes)
                .or(() -> CharsetLabels.inContentType(contentType))
                .or(() -> unmarkedUtf16(bytes));
    }

    private static Optional<Charset> byteOrderMark(byte[] bytes) {
        if (startsWith(bytes, 0xEF, 0xBB, 0xBF)) {
            return Optional.of(UTF_8);
        }
        if (startsWith(bytes, 0xFE, 0xFF)) {
            return Optional.of(UTF_16BE);
        }
        return startsWith(bytes, 0xFF, 0xFE) ? Optional.of(UTF_16LE) : Optional.empty();
    }

    private static Optional<Charset> unmarkedUtf16(byte[] bytes) {
        if (startsWithWideAscii(bytes, 0)) {
            return Optional.of(UTF_16LE);
        }
        return startsWithWideAscii(bytes, 1) ? Optional.of(UTF_16BE) : Optional.empty();
    }

    /** Tells whether the first four 16-bit units are ASCII text, with their low bytes at the given offset. */
    private static boolean startsWithWideAscii(byte[] bytes, int low) {
        for (int i = 0; i < 8; i += 2) {
            if (i + 1 >= bytes.length || bytes[i + low] < '\t' || bytes[i + 1 - low] != 0) {
                return false;
            }
        }
        return true;
    }

    private static boolean startsWith(byte[] bytes, int... prefix) {
        for (int i = 0; i < prefix.length; i++) {
            if (i == bytes.length || bytes[i] != (byte) prefix[i]) {
                return false;
            }
        }
        return true;
    }
}
