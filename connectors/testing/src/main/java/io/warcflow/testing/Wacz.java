package io.warcflow.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The layout of a WACZ: archives, and beside them members that a reader must pass over. Those list nothing. */
final class Wacz {
    private static final String PAGES = "{\"format\":\"json-pages-1.0\",\"id\":\"pages\",\"title\":\"All Pages\"}\n";
    private static final String PACKAGE = "{\"profile\":\"data-package\",\"wacz_version\":\"1.1.1\",\"resources\":[]}";

    private Wacz() {}

    static byte[] pack(int method, Map<String, byte[]> archives) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            add(zip, method, "indexes/index.cdx.gz", Archives.gzip(new byte[0]));
            for (Map.Entry<String, byte[]> archive : new TreeMap<>(archives).entrySet()) {
                add(zip, method, "archive/" + archive.getKey(), archive.getValue());
            }
            add(zip, method, "pages/pages.jsonl", PAGES.getBytes(UTF_8));
            add(zip, method, "datapackage.json", PACKAGE.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    private static void add(ZipOutputStream zip, int method, String name, byte[] content) throws IOException {
        CRC32 crc = new CRC32();
        crc.update(content);
        ZipEntry entry = new ZipEntry(name);
        entry.setMethod(method);
        entry.setTimeLocal(LocalDateTime.of(2024, 5, 6, 7, 8));
        entry.setSize(content.length);
        entry.setCrc(crc.getValue());
        zip.putNextEntry(entry);
        zip.write(content);
        zip.closeEntry();
    }
}
