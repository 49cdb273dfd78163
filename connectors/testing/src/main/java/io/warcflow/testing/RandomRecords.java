package io.warcflow.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Valid records of mixed types and sizes for property tests. The same seed gives the same records. */
public final class RandomRecords {
    private static final List<String> WORDS =
            List.of("river", "stone", "the", "of", "lantern", "über", "été", "庭", "WARC/1.1", "\r\n\r\n");

    private RandomRecords() {}

    public static List<TestRecord> generate(long seed, int count) {
        return generate(seed, count, 2_000);
    }

    /** Records with distinct ids and correct digests. Payloads are empty, text or noise, up to about the given size. */
    public static List<TestRecord> generate(long seed, int count, int payloadBytes) {
        Random random = new Random(seed);
        List<TestRecord> records = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int size = random.nextInt(10) == 0 ? 0 : random.nextInt(payloadBytes + 1);
            records.add(record(random, seed + "/" + i, size).withDigests());
        }
        return List.copyOf(records);
    }

    /** Bytes that no compressor shrinks, so deflate keeps them in stored blocks. */
    public static byte[] noise(long seed, int length) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    private static TestRecord record(Random random, String name, int size) {
        return switch (random.nextInt(8)) {
            case 0 -> TestRecord.request(name);
            case 1 -> TestRecord.resource(name, "application/octet-stream", noise(random.nextLong(), size));
            case 2 -> TestRecord.conversion(name, text(random, size));
            case 3 -> TestRecord.response(name, 404, text(random, size), "Content-Type: text/plain; charset=utf-8");
            case 4 -> TestRecord.response(name, 200, noise(random.nextLong(), size), "Content-Type: image/jpeg");
            default -> TestRecord.html(name, "<p>" + text(random, size) + "</p>");
        };
    }

    private static String text(Random random, int length) {
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            text.append(WORDS.get(random.nextInt(WORDS.size()))).append(' ');
        }
        return text.toString();
    }
}
