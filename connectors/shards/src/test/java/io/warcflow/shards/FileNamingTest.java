package io.warcflow.shards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warcflow.files.PermanentException;
import io.warcflow.files.UsageException;
import io.warcflow.files.output.Compression;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileNamingTest {
    private static final Duration SIZE = Duration.ofSeconds(5);
    private static final TimeWindow WINDOW =
            TimeWindow.around(Instant.parse("2023-01-20T10:48:01Z").toEpochMilli(), SIZE.toMillis());

    @Test
    void standardNameIsTheContracts() throws Exception {
        FileNaming naming = InstantiationUtil.clone(FileNaming.standard());

        assertThat(naming.name(file("d", 0, Compression.NONE)))
                .isEqualTo("d-winMaxTs-2023-01-20T10_48_04.999Z-shard-3-of-4.txt");
        assertThat(naming.name(file("d.e", 2, Compression.GZIP)))
                .isEqualTo("d.e-winMaxTs-2023-01-20T10_48_04.999Z-shard-3-of-4-pane-2.txt.gz");
        assertThat(naming.name(file("x".repeat(400), 0, Compression.NONE)))
                .startsWith(FileNaming.safe("x".repeat(400)) + "-winMaxTs");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {key}/{date}/{hour}/{start}-{shard}.a.b | k.1/2023-01-20/10/2023-01-20T10_48_00.000Z-3-pane-1.a.b.gz
            {key}-{shard}-{end}                     | k.1-3-2023-01-20T10_48_05.000Z-pane-1.gz
            {key}/{shard}/{end}/v1.0/all.txt        | k.1/3/2023-01-20T10_48_05.000Z/v1.0/all-pane-1.txt.gz
            {end}/{shard}-{key}.txt{compression}    | 2023-01-20T10_48_05.000Z/3-k.1-pane-1.txt.gz
            {end}/{key}-{pane}-{shard}of{shards}    | 2023-01-20T10_48_05.000Z/k.1-1-3of4.gz
            {end}/{host}-{thread}/{key}-{shard}     | 2023-01-20T10_48_05.000Z/node_7-Write_1_3_0/k.1-3-pane-1.gz
            """)
    void templateFillsInItsFields(String template, String name) {
        assertThat(FileNaming.template(template, SIZE, 4).name(file("k.1", 1, Compression.GZIP)))
                .isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {end}-{shard}               | add {key}
            {key}-{date}-{hour}-{shard} | cannot tell windows
            {key}-{end}                 | add {shard}
            {end}-{key}{shard}          | {key} and {shard} run together
            {end}-{key}{hour}0{shard}   | {key} and {shard} run together
            {end}-{key}-{pane}{shard}   | {pane} and {shard} run together
            {end}-{shard}-{key}_{host}  | {key} and {host} run together
            {end}-{key}-{shard}-{key}   | twice
            {end}-{key}-pane-{shard}    | add {pane}
            {end}-{key}ne-{shard}       | add {pane}
            {key}-{maxts}-{shard}       | did you mean {maxTs}?
            {key}-{end}-{shrad}         | did you mean {shard}?
            {key}-{window}-{shard}      | the fields are {key}, {start}
            {key}-{end}-{shard          | brace
            ../{key}-{end}-{shard}      | outside
            /{key}-{end}-{shard}        | absolute
            {key}/_{end}-{shard}        | hidden
            {compression}{key}{end}{shard} | hidden
            {key}//{end}-{shard}        | empty part
            {key}:{end}-{shard}         | colon
            {key}{end}{end}{end}{end}{end}{end}{shard} | too long
            """)
    void faultyTemplateIsRefused(String template, String why) {
        assertThatThrownBy(() -> FileNaming.template(template, SIZE, 0))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll(template, why);
    }

    @Test
    void coarseFieldsSufficeForLongWindowsAndOneShard() {
        ShardFile file = file("k", 0, Compression.NONE);

        assertThat(FileNaming.template("{key}/{date}", Duration.ofDays(1), 1).name(file))
                .isEqualTo("k/2023-01-20");
        assertThat(FileNaming.template("{key}/{date}/{hour}", Duration.ofHours(1), 1)
                        .name(file))
                .isEqualTo("k/2023-01-20/10");
        assertThatThrownBy(() -> FileNaming.template("{key}/{date}", Duration.ofHours(23), 1))
                .isInstanceOf(UsageException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "user_7.b-c", "café", "東京", "हिन्दी", "مرحبا", "𠮷", "solar-panel"})
    void lettersOfAllScriptsStayReadable(String key) {
        assertThat(FileNaming.safe(key)).isEqualTo(key);
    }

    @Test
    void otherCharactersAreEscaped() {
        assertThat(List.of("", "..", "a/b", "a%2Fb", "_x ", "\ud800", "a-pane-1"))
                .map(FileNaming::safe)
                .containsExactly("%empty", "%2E%2E", "a%2Fb", "a%252Fb", "%5Fx%20", "%uD800", "a-%70ane-1");
    }

    @Test
    void anyKeyHasItsOwnVisibleNameThatSurvivesFlinksPaths() throws PermanentException {
        List<String> pieces = List.of(
                "a",
                ".",
                "_",
                "/",
                "%",
                "2F",
                "\\",
                ":",
                " ",
                "\n",
                "\0",
                "\ud800",
                "\udc00",
                "?",
                "東",
                "~",
                "#",
                "empty",
                "\u0301",
                "x".repeat(98));
        Random random = new Random(1);
        Map<String, String> keys = new HashMap<>();
        for (int i = 0; i < 20_000; i++) {
            String key = (i % 1000 == 0 ? "é".repeat(10_000) : "") + joined(pieces, random.nextInt(5), random);
            String name = FileNaming.safe(key);

            FileNames.requireInside(name);
            assertThat(FileNames.bytes(name)).isLessThanOrEqualTo(100);
            assertThat(new Path(new Path("s3://bucket/out"), name).getPath()).isEqualTo("/out/" + name);
            assertThat(keys.computeIfAbsent(name, first -> key)).isEqualTo(key);
        }
    }

    @Test
    void noAcceptedTemplateGivesTwoFilesOneName() throws PermanentException {
        List<String> parts = List.of(
                "{key}", "{key}", "{shard}", "{shard}", "{pane}", "{host}", "{hour}", "-", "-", ".", "/", "1", "e");
        List<String> pieces = List.of("1", "-", "1", "-pane-1", "pane", "-pan", "e", ".", "-1");
        Random random = new Random(1);
        int accepted = 0;
        while (accepted < 60) {
            String template = "{end}" + joined(parts, 3 + random.nextInt(5), random);
            FileNaming naming;
            try {
                naming = FileNaming.template(template, SIZE, 12);
            } catch (UsageException refused) {
                continue;
            }
            accepted++;
            Map<String, String> files = new HashMap<>();
            for (int i = 0; i < 1500; i++) {
                String key = joined(pieces, random.nextInt(4), random);
                int pane = random.nextInt(2);
                int shard = 1 + 10 * random.nextInt(2);
                String host = joined(pieces, 1, random);
                String name = naming.name(new ShardFile(key, WINDOW, pane, shard, 12, Compression.NONE, host, "t"));
                String file = key + " " + pane + " " + shard;

                FileNames.requireInside(name);
                assertThat(files.computeIfAbsent(name, first -> file))
                        .as(template)
                        .isEqualTo(file);
            }
        }
    }

    @Test
    void longTemplateLeavesLessOfALongKey() {
        FileNaming naming = FileNaming.template("{key}-{start}-{end}-{host}-{shard}.jsonl", SIZE, 4);
        String host = "h".repeat(300);

        String name = naming.name(new ShardFile("東".repeat(999), WINDOW, 99, 3, 4, Compression.ZSTD, host, "t"));

        assertThat(name).startsWith("東東");
        assertThat(FileNames.bytes(name)).isLessThanOrEqualTo(200);
    }

    @Test
    void ownFunctionsNameMustStayVisibleAndInside() {
        for (String name :
                List.of("", "/a", "../a", "a/../../b", "_a", "a/.b", "a/", "a\\b", "s3:a", "é".repeat(101))) {
            assertThatThrownBy(() -> FileNames.requireInside(name))
                    .isInstanceOf(PermanentException.class)
                    .hasMessageContaining("'" + name + "'");
        }
    }

    private static String joined(List<String> pieces, int count, Random random) {
        return String.join(
                "", random.ints(count, 0, pieces.size()).mapToObj(pieces::get).toList());
    }

    private static ShardFile file(String key, int pane, Compression compression) {
        return new ShardFile(key, WINDOW, pane, 3, 4, compression, "node-7", "Write (1/3)#0");
    }
}
