package io.warcflow.warc.read;

import static io.warcflow.testing.Archives.gzipMembersOf;
import static io.warcflow.testing.Archives.gzipPerRecord;
import static io.warcflow.testing.Archives.plain;
import static io.warcflow.testing.Archives.waczDeflated;
import static io.warcflow.testing.Archives.waczStored;
import static io.warcflow.testing.Archives.zstd;
import static io.warcflow.testing.Archives.zstdPerRecord;
import static io.warcflow.testing.RandomRecords.generate;
import static io.warcflow.testing.TestRecord.resource;
import static io.warcflow.testing.TestRecord.response;

import io.warcflow.testing.Archives;
import io.warcflow.testing.Part;
import io.warcflow.testing.TestRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Every way in which tests pack records into a file. */
enum Packing {
    PLAIN(Archives::plain),
    GZIP(Archives::gzipPerRecord),
    GZIP_STORED(records -> gzipPerRecord(0, records)),
    GZIP_WHOLE(Archives::gzipWhole),
    GZIP_UNALIGNED(records -> gzipMembersOf(777, records)),
    ZSTD(Archives::zstdPerRecord),
    ZSTD_DICTIONARY(records -> zstdPerRecord(Archives.DictionaryFrame.RAW, records)),
    ZSTD_COMPRESSED_DICTIONARY(records -> zstdPerRecord(Archives.DictionaryFrame.COMPRESSED, records)),
    ZSTD_WHOLE(records -> zstd(plain(records))),
    LZ4(Archives::lz4PerRecord),
    WACZ_STORED(records -> waczStored(halves(records))),
    WACZ_DEFLATED(records -> waczDeflated(halves(records)));

    @SuppressWarnings("ImmutableEnumChecker")
    private final Function<List<? extends Part>, byte[]> packer;

    Packing(Function<List<? extends Part>, byte[]> packer) {
        this.packer = packer;
    }

    byte[] pack(List<? extends Part> records) {
        return packer.apply(records);
    }

    byte[] pack(Part... records) {
        return pack(List.of(records));
    }

    /** Random records, of which the one at {@code index} holds a gzip archive, the next a plain one, the next zstd. */
    static List<TestRecord> withNested(int seed, int count, int index, int nestedCount) {
        List<TestRecord> records = new ArrayList<>(generate(seed, count, 600));
        List<TestRecord> inner = generate(-1 - seed, nestedCount, 1_500);
        records.add(index, response("zstd", 200, zstdPerRecord(inner)));
        records.add(index, resource("plain", "application/warc", plain(inner)));
        records.add(index, response("gzip", 200, gzipPerRecord(inner)));
        return records;
    }

    private static Map<String, byte[]> halves(List<? extends Part> records) {
        int half = (records.size() + 1) / 2;
        return Map.of(
                "a.warc.gz", gzipPerRecord(records.subList(0, half)),
                "b.warc", plain(records.subList(half, records.size())));
    }
}
