package io.warcflow.warc.read;

import static io.warcflow.testing.Archives.concat;
import static io.warcflow.testing.Archives.flipBit;
import static io.warcflow.testing.Archives.gzip;
import static io.warcflow.testing.Archives.gzipPerRecord;
import static io.warcflow.testing.Archives.plain;
import static io.warcflow.testing.Archives.zstdPerRecord;
import static io.warcflow.testing.RandomRecords.generate;
import static io.warcflow.testing.RandomRecords.noise;
import static io.warcflow.testing.TestRecord.html;
import static io.warcflow.testing.TestRecord.resource;
import static io.warcflow.warc.read.Reading.bytes;
import static io.warcflow.warc.read.Reading.ids;
import static io.warcflow.warc.read.Reading.read;
import static io.warcflow.warc.read.Reading.seeds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warcflow.files.Outcome;
import io.warcflow.files.PermanentException;
import io.warcflow.files.io.ByteSource;
import io.warcflow.files.source.RangeFormat;
import io.warcflow.testing.TestRecord;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RangesTest {
    @ParameterizedTest
    @EnumSource
    void anySplitSizeAndAnyRestoreGiveTheSameRecords(Packing packing) throws IOException {
        for (int seed : seeds(2)) {
            // The LZ4 writer is slow, and its files are never cut.
            boolean large = seed % 2 == 1 && packing != Packing.LZ4;
            List<TestRecord> records = Packing.withNested(seed, 20, 4 + seed % 17, large ? 300 : 3);
            byte[] file = packing.pack(records);
            Reading whole = read(file);
            assertThat(whole.story()).isEqualTo(ids(records));
            requireSameHoweverRead(file, whole, seed);
        }
    }

    @Test
    void nestedArchivesYieldNoPhantomRecordsAtAnyGzipLevel() throws IOException {
        for (int level = 0; level <= 9; level++) {
            List<TestRecord> records = Packing.withNested(level, 10, 4 + level % 7, level % 3 == 0 ? 200 : 5);
            byte[] file = gzipPerRecord(level, records);
            assertThat(read(file, file.length / 31).story()).isEqualTo(ids(records));
        }
    }

    @ParameterizedTest
    @EnumSource
    void mutatedFilesGiveTheSameOutcomesHoweverTheyAreRead(Packing packing) throws IOException {
        byte[] sound = packing.pack(Packing.withNested(1, 14, 6, 3));
        for (int seed : seeds(25)) {
            byte[] file = mutate(sound, new Random(seed * 7919L));
            requireSameHoweverRead(file, read(file), seed);
        }
    }

    @Test
    void rangesShareTheRecordsOfALargeFile() throws IOException {
        List<TestRecord> records = generate(1, 600);
        for (byte[] file : List.of(gzipPerRecord(records), zstdPerRecord(records))) {
            try (var session = Reading.DEFAULTS.openSession()) {
                assertThat(session.cutting(Reading.source(file))).isEqualTo(RangeFormat.Cutting.ANYWHERE);
                var cursor = session.read("a", Reading.source(file), 50_000, 60_000, null);
                assertThat(cursor.next()).isInstanceOf(Outcome.Value.class);
                assertThat(cursor.position().offset()).isBetween(50_000L, 56_000L);
            }
        }
    }

    @Test
    void aFileWhoseMembersStopLiningUpFailsAndSaysHowToReadItUncut() throws IOException {
        byte[] inner = plain(generate(2, 150));
        byte[] outer = resource("outer", "application/warc", inner).bytes();
        byte[] header = Arrays.copyOf(outer, outer.length - inner.length - 4);
        byte[] file = concat(
                gzipPerRecord(generate(1, 5)),
                gzip(concat(html("before", "x").bytes(), header)),
                gzipPerRecord(0, generate(2, 149)),
                gzip(concat(generate(2, 150).get(149).bytes(), bytes("\r\n\r\n"))));
        assertThat(read(file).story()).hasSize(7).endsWith(resource("outer", "").id());
        assertThatThrownBy(() -> read(file, 20_000))
                .isInstanceOf(PermanentException.class)
                .hasMessageContainingAll("cannot be cut", "--split-size");
    }

    @ParameterizedTest
    @EnumSource
    void aStorageFailureIsNeverTakenForDamage(Packing packing) throws IOException {
        byte[] file = packing.pack(generate(3, packing == Packing.LZ4 ? 20 : 60));
        AtomicInteger reads = new AtomicInteger();
        read(Reading.DEFAULTS, Reading.source(file, () -> reads.incrementAndGet() < 0), Integer.MAX_VALUE);
        assertThat(reads).hasPositiveValue();
        for (int failingRead = 0; failingRead < reads.get(); failingRead++) {
            AtomicInteger left = new AtomicInteger(failingRead);
            ByteSource source = Reading.source(file, () -> left.getAndDecrement() == 0);
            assertThatThrownBy(() -> read(Reading.DEFAULTS, source, Integer.MAX_VALUE))
                    .isExactlyInstanceOf(IOException.class)
                    .hasMessage("the disk is gone");
        }
    }

    private static void requireSameHoweverRead(byte[] file, Reading whole, int seed) throws IOException {
        int size = 1 + file.length / (2 + new Random(seed * 7919L).nextInt(20));
        for (Reading other : List.of(read(file, size), Reading.resumingEachTime(file, size * 3))) {
            assertThat(other.rejects()).as("seed %d", seed).isEqualTo(whole.rejects());
            assertThat(other.outcomes()).as("seed %d", seed).isEqualTo(whole.outcomes());
        }
    }

    private static byte[] mutate(byte[] sound, Random random) {
        byte[] file = sound;
        for (int left = 1 + random.nextInt(3); left > 0 && file.length > 0; left--) {
            int edge = random.nextInt(Math.min(file.length, 400));
            int at = random.nextBoolean()
                    ? random.nextInt(file.length)
                    : random.nextBoolean() ? edge : file.length - 1 - edge;
            int length = Math.min(1 + random.nextInt(1 << random.nextInt(12)), file.length - at);
            byte[] before = Arrays.copyOf(file, at);
            byte[] after = Arrays.copyOfRange(file, at + length, file.length);
            file = switch (random.nextInt(6)) {
                case 0 -> before;
                case 1 -> concat(before, after);
                case 2 -> concat(before, new byte[length], after);
                case 3 -> concat(before, noise(at, length), after);
                default -> flipBit(file, 8L * at + random.nextInt(8));
            };
        }
        return file;
    }
}
