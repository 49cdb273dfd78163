package io.warcflow.warc.http;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Weighs a coding's label against the bytes. Servers mislabel bodies, and crawlers decode them but keep the header.
 *
 * <p>Gzip and zstd show by their magic numbers. Deflate and brotli have none, and many plain bodies decode as a few
 * bytes of either, so they are judged by how far the decoder gets and by what else the bytes look like.
 */
final class Labels {
    /** Bytes that are in another format hardly ever keep a decoder going for this long. */
    private static final int CONVINCING_RUN = 256;

    /** The start of a compressed stream can pass for text up to about this length. */
    private static final int TOO_SHORT_TO_TELL = 16;

    private Labels() {}

    /**
     * The content of a body that is not empty, which is the body itself if the label is wrong.
     *
     * @param cut whether something else already suggests that the body is not whole
     */
    static Payload decode(Coding label, Payload body, boolean cut, int room) {
        Coding magic = Sniffer.magic(body);
        if (magic != null) {
            Decoded decoded = magic.decode(body, room);
            // A brotli stream begins with its length, which can spell gzip's magic.
            boolean doubt = label == Coding.BROTLI && decoded.output().length() == 0;
            Payload other = doubt ? whole(label, body, room) : null;
            return other != null ? other : decoded.output();
        }
        if (cut && body.length() < TOO_SHORT_TO_TELL && label != Coding.UNSUPPORTED) {
            Decoded decoded = (Sniffer.isZlib(body) ? Coding.ZLIB : label).decode(body, room);
            if (decoded.stoppedBy(Payload.ENDS_EARLY)) {
                return decoded.output();
            }
        }
        // A lone semicolon is how brotli's encoder writes an empty body.
        boolean emptyBrotli = label == Coding.BROTLI && body.length() == 1 && body.at(0) == ';';
        if (!emptyBrotli && (Sniffer.isUtf8Text(body) || Sniffer.isKnownFormat(body))) {
            return body;
        }
        return label == Coding.UNSUPPORTED ? unsupported(body) : withoutMagic(label, body, room);
    }

    /** A body whose coding stays on: whole only if it is evidently plain. */
    static Payload unsupported(Payload body) {
        boolean plain = Sniffer.isUtf8Text(body) || Sniffer.isLegacyText(body) || Sniffer.isKnownFormat(body);
        return plain ? body : body.truncatedBy(Payload.UNSUPPORTED_CODING);
    }

    private static Payload withoutMagic(Coding label, Payload body, int room) {
        boolean labelFits = label == Coding.BROTLI || label == Coding.RAW_DEFLATE;
        Coding likely = Sniffer.isZlib(body) && label != Coding.BROTLI ? Coding.ZLIB : label;
        Decoded decoded = likely.decode(body, room);
        if (isWhole(decoded, body)) {
            return decoded.output();
        }
        if (decoded.output().length() > 0 && decoded.consumed() >= CONVINCING_RUN) {
            return decoded.output();
        }
        for (Coding other : List.of(Coding.ZLIB, Coding.RAW_DEFLATE, Coding.BROTLI)) {
            Payload content = other == likely ? null : whole(other, body, room);
            if (content != null && (other == label || content.length() > 0)) {
                return content;
            }
        }
        return labelFits || likely == Coding.ZLIB ? brokenOrPlain(likely, decoded, body) : body;
    }

    /** Judges a body on which the decoder stopped too soon to prove anything. */
    private static Payload brokenOrPlain(Coding coding, Decoded decoded, Payload body) {
        boolean gave = decoded.output().length() > 0;
        boolean unbroken = decoded.stoppedBy(Payload.ENDS_EARLY) || decoded.stoppedBy(Payload.LIMIT);
        // Raw deflate turns almost any bytes into a little output; the others check their headers.
        if (gave && (coding == Coding.ZLIB || (coding == Coding.BROTLI && unbroken))) {
            return decoded.output();
        }
        if (Sniffer.isLegacyText(body) || (!unbroken && Sniffer.lacksBinary(body))) {
            return body;
        }
        if (unbroken && (gave || body.length() < 2 * CONVINCING_RUN)) {
            return decoded.output();
        }
        if (Sniffer.isRedundant(body)) {
            return body;
        }
        if (decoded.stoppedBy(Payload.UNSUPPORTED_CODING) || (gave && !decoded.ended())) {
            return decoded.output();
        }
        return body.truncatedBy(Payload.CORRUPT);
    }

    private static @Nullable Payload whole(Coding coding, Payload body, int room) {
        Decoded decoded = coding.decode(body, room);
        return isWhole(decoded, body) ? decoded.output() : null;
    }

    /** The stream ended properly, and any junk after it is the smaller part. */
    private static boolean isWhole(Decoded decoded, Payload body) {
        int junk = body.length() - decoded.consumed();
        return decoded.ended() && (junk == 0 || (junk < decoded.consumed() && !Sniffer.lacksBinary(body)));
    }
}
