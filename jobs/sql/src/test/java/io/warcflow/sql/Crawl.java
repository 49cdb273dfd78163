package io.warcflow.sql;

import io.warcflow.testing.Archives;
import io.warcflow.testing.TestRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A small archive. Its last record is where {@link #damaged} has a fault. */
final class Crawl {
    static final String TEXT = "Twice a day the sea steps back and leaves a row of small aquariums among the rocks.";

    static final List<TestRecord> RECORDS = List.of(
            TestRecord.warcinfo("info"),
            TestRecord.request("a"),
            TestRecord.response("gone", 404, "no", "Content-Type: Text/Plain; q=1", "Via: a", "VIA: b"),
            TestRecord.html("a", "<title>Pools</title><nav><a href=/>Home</a></nav><main><p>" + TEXT + "</main>")
                    .withUrl("https://me@Other.example:8/a b"),
            TestRecord.of("custom", "c", "image/png", new byte[] {0, 1}),
            TestRecord.resource("last", "the end"));

    private Crawl() {}

    /** Under a name that would break SQL, or a list of options. */
    static String whole(Path folder) throws IOException {
        return Files.write(folder.resolve("it's `a`; --.warc.gz"), Archives.gzipPerRecord(RECORDS))
                .toString();
    }

    static String damaged(Path folder) throws IOException {
        byte[] bytes = Archives.gzipPerRecord(RECORDS);
        return Files.write(folder.resolve("damaged.warc.gz"), Archives.flipBit(bytes, (bytes.length - 6) * 8L))
                .toString();
    }
}
