package io.warcflow.warc.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the first bytes of a body say about it. */
final class Sniffer {
    private static final int SAMPLE = 1024;

    /** Formats that look as random as a compressed body does. One character a byte; '?' is any byte. */
    private static final List<String> SIGNATURES = List.of(
            "\211PNG",
            "\377\330\377",
            "GIF8",
            "RIFF",
            "????ftyp",
            "II*\0",
            "MM\0*",
            "\0\0\1\0",
            "%PDF-",
            "PK\3\4",
            "\320\317\21\340",
            "Rar!",
            "7z\274\257",
            "wOFF",
            "wOF2",
            "OTTO",
            "\0\1\0\0\0",
            "\0asm",
            "\177ELF",
            "OggS",
            "fLaC",
            "ID3",
            "\32E\337\243",
            "FLV\1",
            "CWS",
            "FWS");

    private Sniffer() {}

    /** The coding whose magic number the body has, or the start of which is all that the body is. */
    static @Nullable Coding magic(Payload body) {
        if (startsGzip(body, 0)) {
            return Coding.GZIP;
        }
        boolean skippableFrame = (body.at(0) & 0xf0) == 0x50 && startsWith(body, "?*M\30");
        boolean cutInMagic = body.length() < 4 && startsWith(body, "(\265");
        return startsWith(body, "(\265/\375") || skippableFrame || cutInMagic ? Coding.ZSTD : null;
    }

    static boolean startsGzip(Payload body, int at) {
        return body.at(at) == 0x1f && (body.at(at + 1) == 0x8b || at + 1 == body.length());
    }

    /** RFC 1950's header, without a preset dictionary. One pair of bytes in 2,000 passes by chance. */
    static boolean isZlib(Payload body) {
        return (body.at(0) & 0x8f) == 8 && (body.at(1) & 0x20) == 0 && (body.at(0) << 8 | body.at(1)) % 31 == 0;
    }

    static boolean isKnownFormat(Payload body) {
        return SIGNATURES.stream().anyMatch(signature -> startsWith(body, signature));
    }

    static boolean isUtf8Text(Payload body) {
        int length = Math.min(body.length(), SAMPLE);
        return lacksBinary(body)
                && !UTF_8.newDecoder()
                        .decode(
                                ByteBuffer.wrap(body.array, body.from, length),
                                CharBuffer.allocate(length),
                                length == body.length())
                        .isError();
    }

    /** Text in another charset. A tenth of compressed bytes are binary, so only a short stream can lack them. */
    static boolean isLegacyText(Payload body) {
        if (startsWith(body, "\377\376") || startsWith(body, "\376\377")) {
            return true;
        }
        int length = Math.min(body.length(), SAMPLE);
        int high = 0;
        for (int i = 0; i < length; i++) {
            high += body.at(i) >> 7;
        }
        return lacksBinary(body) && (length >= 96 || 4 * high <= length);
    }

    static boolean lacksBinary(Payload body) {
        for (int i = Math.min(body.length(), SAMPLE) - 1; i >= 0; i--) {
            if (isBinary(body.at(i))) {
                return false;
            }
        }
        return true;
    }

    /** Whether bytes repeat far more than compressed ones do: two picked at random match over one time in 32. */
    static boolean isRedundant(Payload body) {
        int length = Math.min(body.length(), SAMPLE);
        int[] seen = new int[256];
        int matches = 0;
        for (int i = 0; i < length; i++) {
            matches += seen[body.at(i)]++;
        }
        return 32 * matches > length * (length - 1) / 2;
    }

    /** A "binary data byte" of the WHATWG MIME Sniffing standard. */
    static boolean isBinary(int b) {
        return b < 0x20 && b != '\t' && b != '\n' && b != '\f' && b != '\r' && b != 0x1b;
    }

    private static boolean startsWith(Payload body, String signature) {
        for (int i = 0; i < signature.length(); i++) {
            if (signature.charAt(i) != '?' && signature.charAt(i) != body.at(i)) {
                return false;
            }
        }
        return true;
    }
}
