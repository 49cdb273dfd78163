package io.warcflow.shards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warcflow.files.PermanentException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManifestTest {
    private static final Manifest MANIFEST = new Manifest(
            new TimeWindow(0, 5000),
            1,
            List.of(
                    new Manifest.Entry("b", "\\\ud800 𠮷\n\"", 1, 1L << 40, "00"),
                    new Manifest.Entry("a", "", 2, 3, "ff")));

    @Test
    void manifestReadsBackWithItsFilesSortedAndAnyKey() throws IOException {
        assertThat(parse(MANIFEST.toJson())).isEqualTo(MANIFEST);
        assertThat(new String(MANIFEST.toJson(), UTF_8))
                .containsSubsequence("version", "1970-01-01T00:00:05.000Z", "\"a\"", "\"b\"");
    }

    @Test
    void namesSortByWindowAndPaneOverAllYears() throws IOException {
        List<Manifest> manifests = LongStream.of(Timestamps.FIRST, Timestamps.FIRST + 7001, -1, 0, Timestamps.LAST)
                .mapToObj(time -> TimeWindow.around(time, 7001))
                .flatMap(window -> Stream.of(0, 2, 10).map(pane -> new Manifest(window, pane, List.of())))
                .toList();

        assertThat(manifests.stream().map(Manifest::name).toList()).isSorted().doesNotHaveDuplicates();
        for (Manifest manifest : manifests) {
            FileNames.requireInside(manifest.name());
            assertThat(parse(manifest.toJson())).isEqualTo(manifest);
        }
    }

    @Test
    void laterVersionIsRefused() {
        assertThatThrownBy(() -> parse("{\"version\": 2}".getBytes(UTF_8))).hasMessageContaining("later warcflow");
        assertThatThrownBy(() -> progress("{\"version\": 2}".getBytes(UTF_8))).hasMessageContaining("later warcflow");
    }

    @Test
    void manifestCutAnywhereIsDamaged() {
        byte[] json = MANIFEST.toJson();
        for (int length = 0; length < json.length - 1; length++) {
            byte[] cut = Arrays.copyOf(json, length);
            assertThatThrownBy(() -> parse(cut))
                    .isInstanceOf(PermanentException.class)
                    .hasMessageStartingWith("m.json");
        }
    }

    @Test
    void missingOrWrongFieldIsNamed() {
        String json = new String(MANIFEST.toJson(), UTF_8);

        assertThatThrownBy(() -> parse(json.replace("sha256", "md5").getBytes(UTF_8)))
                .isInstanceOf(PermanentException.class)
                .hasMessageContaining("'sha256'");
        assertThatThrownBy(() -> parse(json.replace("1970", "then").getBytes(UTF_8)))
                .isInstanceOf(PermanentException.class)
                .hasMessageContaining("'start'");
    }

    @Test
    void progressReadsBackWithinTheYearsThatAnyReaderKnows() throws IOException {
        assertThat(progress(new WindowProgress(-1).toJson())).isEqualTo(new WindowProgress(-1));
        assertThat(new String(new WindowProgress(Long.MAX_VALUE).toJson(), UTF_8))
                .contains("\"9999-12-31T23:59:59.999Z\"");
    }

    private static Manifest parse(byte[] json) throws IOException {
        return Manifest.parse("m.json", new ByteArrayInputStream(json));
    }

    private static WindowProgress progress(byte[] json) throws IOException {
        return WindowProgress.parse(WindowProgress.NAME, new ByteArrayInputStream(json));
    }
}
