package io.warcflow.pages;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The kinds of content that have text to extract. */
public enum PageType {
    HTML,
    XHTML,
    TEXT;

    private static final Pattern MEDIA_TYPE = Pattern.compile("[\\s\"',]*+([\\w.+-]++/[\\w.+-]++)");

    /** Returns the type that a Content-Type header names first, whatever follows it. */
    public static Optional<PageType> of(@Nullable String contentType) {
        var mediaType = MEDIA_TYPE.matcher(contentType == null ? "" : contentType);
        if (!mediaType.lookingAt()) {
            return Optional.empty();
        }
        return switch (mediaType.group(1).toLowerCase(Locale.ROOT)) {
            case "text/html" -> Optional.of(HTML);
            case "application/xhtml+xml", "application/vnd.wap.xhtml+xml" -> Optional.of(XHTML);
            case "text/plain" -> Optional.of(TEXT);
            default -> Optional.empty();
        };
    }

    /** Returns the type of content that came without a Content-Type, or nothing if it is binary. */
    public static Optional<PageType> sniff(byte[] bytes) {
        return Sniffer.typeOf(bytes);
    }

    /** Tells whether content is an image, a PDF, an archive or the like, though its header may call it a page. */
    public static boolean isBinary(byte[] bytes, @Nullable String contentType) {
        return Sniffer.isBinary(bytes, contentType);
    }
}
