package io.warcflow.testing;

import static io.warcflow.testing.TestRecord.html;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.github.luben.zstd.ZstdInputStream;
import io.warcflow.testing.Archives.DictionaryFrame;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcRecord;
import org.netpreserve.jwarc.WarcResponse;

class ArchivesTest {
    private static final List<TestRecord> RECORDS = RandomRecords.generate(7, 30);

    @TempDir
    Path folder;

    @Test
    void jwarcFindsEveryRecordAndAgreesWithItsBlockDigest() throws IOException {
        for (byte[] archive : List.of(
                Archives.plain(RECORDS),
                Archives.gzipPerRecord(RECORDS),
                Archives.gzipPerRecord(0, RECORDS),
                Archives.gzipWhole(RECORDS),
                Archives.gzipMembersOf(777, RECORDS))) {
            List<String> ids = new ArrayList<>();
            try (WarcReader reader = new WarcReader(new ByteArrayInputStream(archive))) {
                reader.calculateBlockDigest();
                for (WarcRecord record : reader) {
                    ids.add(record.id().toString());
                    assertThat(record.calculatedBlockDigest()).isPresent().isEqualTo(record.blockDigest());
                }
            }
            assertThat(ids).isEqualTo(RECORDS.stream().map(TestRecord::id).toList());
        }
    }

    @Test
    void jwarcReadsThePageOfAnArcFile() throws IOException {
        TestRecord page = html("home", "<p>Hello");
        byte[] arc = Archives.plain(ArcRecords.fileHeader("a.arc"), ArcRecords.record(page));

        try (WarcReader reader = new WarcReader(new ByteArrayInputStream(arc))) {
            assertThat(reader.next().orElseThrow().type()).isEqualTo("warcinfo");
            WarcResponse response = (WarcResponse) reader.next().orElseThrow();
            assertThat(response.target()).isEqualTo(page.url());
            assertThat(response.http().body().stream()).hasBinaryContent(page.payload());
            assertThat(reader.next()).isEmpty();
        }
    }

    @Test
    void quirksAreWrittenAsAsked() {
        TestRecord record = TestRecord.resource("a", "text")
                .withoutHeader("warc-record-id")
                .withExtraHeader("WARC-Type", "again")
                .withContentLength(99)
                .withVersion("0.17")
                .withLfHeaders()
                .withTrailer("!");

        assertThat(new String(record.bytes(), UTF_8)).isEqualTo("""
                WARC/0.17
                WARC-Type: resource
                WARC-Date: 2024-05-06T07:08:09Z
                WARC-Target-URI: https://example.org/a
                Content-Type: text/plain; charset=utf-8
                WARC-Type: again
                Content-Length: 99

                text!""");
    }

    @Test
    void zstdAndLz4FramesDecodeToThePlainArchive() throws IOException {
        byte[] plain = Archives.plain(RECORDS);

        assertThat(unzstd(Archives.zstdPerRecord(RECORDS), new byte[0])).isEqualTo(plain);
        assertThat(new FramedLZ4CompressorInputStream(new ByteArrayInputStream(Archives.lz4PerRecord(RECORDS)), true))
                .hasBinaryContent(plain);
    }

    @ParameterizedTest
    @EnumSource
    void zstdFramesNeedTheLeadingDictionary(DictionaryFrame frame) throws IOException {
        byte[] archive = Archives.zstdPerRecord(frame, RECORDS);
        int length = ByteBuffer.wrap(archive).order(ByteOrder.LITTLE_ENDIAN).getInt(4);
        byte[] stored = Arrays.copyOfRange(archive, 8, 8 + length);
        byte[] dictionary = frame == DictionaryFrame.RAW ? stored : unzstd(stored, new byte[0]);

        assertThat(archive).startsWith(0x5D, 0x2A, 0x4D, 0x18);
        assertThat(unzstd(archive, dictionary)).isEqualTo(Archives.plain(RECORDS));
        assertThatIOException().isThrownBy(() -> unzstd(archive, new byte[0]));
    }

    @ParameterizedTest
    @ValueSource(ints = {ZipEntry.STORED, ZipEntry.DEFLATED})
    void waczHoldsItsArchivesByTheChosenMethod(int method) throws IOException {
        Map<String, byte[]> archives = Map.of("a.warc", Archives.plain(RECORDS));
        byte[] wacz = method == ZipEntry.STORED ? Archives.waczStored(archives) : Archives.waczDeflated(archives);

        try (ZipFile zip =
                new ZipFile(Files.write(folder.resolve("a.wacz"), wacz).toFile())) {
            ZipEntry entry = zip.getEntry("archive/a.warc");
            assertThat(entry.getMethod()).isEqualTo(method);
            assertThat(zip.getInputStream(entry)).hasBinaryContent(archives.get("a.warc"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1 << 20, 3_500_000})
    void runOfZerosInflatesToTheRecordWrittenInFull(int zeros) throws IOException {
        Path file = Archives.writeGzipWithZeros(folder.resolve("big.gz"), TestRecord.response("big", 200, ""), zeros);

        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            assertThat(in.readAllBytes())
                    .isEqualTo(TestRecord.response("big", 200, new byte[zeros]).bytes());
        }
    }

    private static byte[] unzstd(byte[] frames, byte[] dictionary) throws IOException {
        try (ZstdInputStream in = new ZstdInputStream(new ByteArrayInputStream(frames))) {
            return in.setDict(dictionary).readAllBytes();
        }
    }
}
