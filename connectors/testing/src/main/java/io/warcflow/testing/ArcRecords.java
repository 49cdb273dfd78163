package io.warcflow.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Records of ARC version 1, dated like {@link TestRecord#DATE}. */
public final class ArcRecords {
    private ArcRecords() {}

    /** The {@code filedesc:} record that opens an ARC file. */
    public static Part fileHeader(String fileName) {
        String block = "1 0 warcflow\nURL IP-address Archive-date Content-type Archive-length\n";
        return record("filedesc://" + fileName, "text/plain", block.getBytes(UTF_8));
    }

    /** The ARC form of a response: the same URL and the same HTTP message. */
    public static Part record(TestRecord response) {
        return record(response.url(), "text/html", response.block());
    }

    public static Part record(String url, String contentType, byte[] block) {
        String header = url + " 192.0.2.1 20240506070809 " + contentType + " " + block.length + "\n";
        return Part.of(Archives.concat(header.getBytes(UTF_8), block, new byte[] {'\n'}));
    }
}
