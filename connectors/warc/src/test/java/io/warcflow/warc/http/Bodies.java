package io.warcflow.warc.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.encoder.BrotliOutputStream;
import com.aayushatharva.brotli4j.encoder.Encoder;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Random;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;

/** Builds bodies and responses. */
final class Bodies {
    static final int LIMIT = 64 << 20;

    private Bodies() {}

    static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }

    static byte[] concat(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            all.writeBytes(part);
        }
        return all.toByteArray();
    }

    static byte[] text(int length) {
        Random random = new Random(length);
        StringBuilder text = new StringBuilder("<html>");
        while (text.length() < length) {
            text.append("<p>Paragraph ").append(random.nextInt()).append(" of the page</p>\n");
        }
        return bytes(text.substring(0, length));
    }

    static byte[] noise(int length) {
        byte[] noise = new byte[length];
        new Random(length).nextBytes(noise);
        return noise;
    }

    static HttpMessage response(String fields, byte[] body) {
        return HttpMessage.parseResponse(concat(bytes("HTTP/1.1 200 OK\r\n" + fields + "\r\n\r\n"), body));
    }

    static Payload payload(String fields, byte[] body) {
        return response(fields, body).payload(LIMIT);
    }

    /** The field that announces a coding of {@link #encode}. */
    static String label(String coding) {
        return coding.equals("chunked")
                ? "Transfer-Encoding: chunked"
                : "Content-Encoding: " + (coding.equals("zlib") ? "deflate" : coding);
    }

    static byte[] encode(String coding, byte[] content) {
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        if (coding.equals("chunked")) {
            for (int at = 0; at < content.length; at += 300) {
                int size = Math.min(300, content.length - at);
                encoded.writeBytes(bytes(Integer.toHexString(size) + "\r\n"));
                encoded.write(content, at, size);
                encoded.writeBytes(bytes("\r\n"));
            }
            return concat(encoded.toByteArray(), bytes("0\r\n\r\n"));
        }
        Brotli4jLoader.ensureAvailability();
        try (OutputStream encoder = switch (coding) {
            case "gzip" -> new GZIPOutputStream(encoded);
            case "zlib" -> new DeflaterOutputStream(encoded);
            case "deflate" -> new DeflaterOutputStream(encoded, new Deflater(6, true));
            case "br" -> new BrotliOutputStream(encoded, new Encoder.Parameters().setQuality(4));
            case "zstd" -> new ZstdOutputStream(encoded).setChecksum(true);
            default -> throw new IllegalArgumentException(coding);
        }) {
            encoder.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return encoded.toByteArray();
    }
}
