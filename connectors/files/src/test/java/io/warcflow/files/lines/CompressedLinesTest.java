package io.warcflow.files.lines;

import static io.warcflow.files.lines.Texts.lines;
import static io.warcflow.files.lines.Texts.pack;
import static io.warcflow.files.lines.Texts.read;
import static io.warcflow.files.lines.Texts.rejects;
import static io.warcflow.files.lines.Texts.source;
import static io.warcflow.files.lines.Texts.told;
import static io.warcflow.testing.Archives.concat;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warcflow.files.Outcome;
import io.warcflow.files.io.ByteSource;
import io.warcflow.files.lines.Texts.Memory;
import io.warcflow.testing.Archives;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CompressedLinesTest {
    static List<String> compressions() {
        return List.of("gzip", "bzip2", "xz", "zstd", "lz4");
    }

    @ParameterizedTest
    @MethodSource("compressions")
    void membersAreJoinedAndResumedAnywhere(String kind) throws IOException {
        byte[] file = concat(pack(kind, "\ufeffa\r\nb"), pack(kind, ""), pack(kind, "c\nd"));

        assertThat(told(read(file))).containsExactly("a", "bc", "d");
        assertThat(read(source(), new Memory(file, 1), 1, true)).isEqualTo(read(file));
        assertThat(read(pack(kind, ""))).isEmpty();
        assertThat(told(read(pack(kind, "\ufeffñ\n".getBytes(UTF_16LE))))).containsExactly("ñ");
    }

    @ParameterizedTest
    @MethodSource("compressions")
    void aCutAnywhereKeepsEarlierLinesAndGivesNoPartialOne(String kind) throws IOException {
        byte[] first = pack(kind, "one\ntwo\nthr");
        byte[] file = concat(first, pack(kind, "ee\nfour\nfive"));
        for (int length = first.length + 1; length < file.length; length++) {
            List<Outcome<Line>> outcomes = read(source(), new Memory(Arrays.copyOf(file, length), 7), 1, true);

            List<String> told = told(outcomes);
            assertThat(told).as("cut at %d", length).startsWith("one", "two").endsWith("!damaged-compression");
            assertThat(told.subList(0, told.size() - 1))
                    .isEqualTo(List.of("one", "two", "three", "four").subList(0, told.size() - 1));
            Line last = lines(outcomes).get(told.size() - 2);
            assertThat(rejects(outcomes).get(0).offset()).isEqualTo(last.offset() + last.length() + 1);
        }
    }

    @ParameterizedTest
    @MethodSource("compressions")
    void aFlippedBitInALaterMemberIsRejectedOrHarmless(String kind) throws IOException {
        byte[] first = pack(kind, "one\n");
        byte[] file = concat(first, pack(kind, "two\n"));
        for (long bit = 8L * first.length; bit < 8L * file.length; bit += 5) {
            List<String> told = told(read(Archives.flipBit(file, bit)));

            assertThat(told).as("bit %d", bit).startsWith("one");
            if (!told.equals(List.of("one", "two"))) {
                assertThat(told).as("bit %d", bit).endsWith("!damaged-compression");
            }
        }
    }

    @ParameterizedTest
    @MethodSource("compressions")
    void aFailingStorageIsNotTakenForDamage(String kind) throws IOException {
        String text = new Random(1).longs(200).mapToObj(Long::toString).collect(Collectors.joining("\n"));
        Memory file = new Memory(pack(kind, text), 300);
        ByteSource failing = new ByteSource() {
            @Override
            public long size() {
                return file.size();
            }

            @Override
            public int read(long position, byte[] into, int offset, int length) throws IOException {
                if (position > 1000) {
                    throw new IOException("connection reset");
                }
                return file.read(position, into, offset, length);
            }
        };

        assertThatThrownBy(() -> read(source(), failing, 1, false)).hasMessage("connection reset");
    }

    @Test
    void gzipMayHaveZeroPaddingAndRunsOfEmptyMembers() throws IOException {
        byte[] empty = concat(Collections.nCopies(20_000, pack("gzip", "")).toArray(byte[][]::new));

        assertThat(told(read(concat(empty, pack("gzip", "a\nb"), new byte[100_000]))))
                .containsExactly("a", "b");
        assertThat(told(read(concat(pack("gzip", "a\n"), new byte[100_000], pack("gzip", "b\n")))))
                .containsExactly("a", "!damaged-compression");
    }

    @Test
    void textThatBeginsLikeAMarkIsText() throws IOException {
        assertThat(told(read("BZh9 is how bzip2 begins\n"))).containsExactly("BZh9 is how bzip2 begins");
        assertThat(told(read("PK00\n"))).containsExactly("PK00");
    }

    @Test
    void bundlesAndDoubleCompressionAreRefusedOnceByName() throws IOException {
        Map<String, byte[]> files = Map.of(
                "is a zip file", Archives.waczDeflated(Map.of("a.txt", "a\n".getBytes(UTF_8))),
                "to a tar file", pack("gzip", concat(new byte[257], "ustar\0".getBytes(UTF_8), new byte[300])),
                "to a gzip file", pack("gzip", pack("gzip", "a\n")));
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            List<Outcome<Line>> outcomes = read(source(), new Memory(file.getValue(), 9), 1, true);

            assertThat(told(outcomes)).containsExactly("!not-text");
            assertThat(rejects(outcomes).get(0).message()).contains(file.getKey());
        }
    }
}
