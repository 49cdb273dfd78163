package io.warcflow.shards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warcflow.files.output.Compression;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DealingTest {
    @Test
    void anyBatchingFillsTheShardsEvenlyAndKeepsEachRecordWhole() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            int shards = 1 + random.nextInt(9);
            int records = 1 + random.nextInt(60);
            List<String> files = deal(records, layout(shards, 1), random);
            assertThat(files).hasSize(Math.min(shards, records));
            assertThat(files.stream().mapToLong(file -> file.lines().count()).summaryStatistics())
                    .matches(sizes -> sizes.getMax() - sizes.getMin() <= 1);
        }
    }

    @Test
    void volumeFillsEachFileButTheLastToTheTarget() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            int target = 1 + random.nextInt(40);
            List<String> files = deal(1 + random.nextInt(90), layout(0, target), random);
            assertThat(files).allMatch(file -> file.length() < target + 3);
            assertThat(files.subList(0, files.size() - 1)).allMatch(file -> file.length() >= target);
        }
    }

    @ParameterizedTest
    @CsvSource({"4, 4, 4", "4, 4, 7", "3, 3, 3", "2, 2, 2", "0, 2, 2", "0, 4, 4", "0, 8, 8"})
    void shardsOfOneKeyGoToDifferentSubtasks(int shards, int used, int parallelism) {
        Routes routes = new Routes(5040, shards);
        for (int key = 0; key < 500; key++) {
            String name = "key" + key;
            assertThat(IntStream.range(0, used)
                            .map(shard -> KeyGroupRangeAssignment.assignKeyToParallelOperator(
                                    routes.id(name, 5000, 0, shard), 5040, parallelism)))
                    .doesNotHaveDuplicates();
        }
    }

    private static Layout layout(int shards, long target) {
        return new Layout(1000, shards, target, 0, FileNaming.standard(), Compression.NONE);
    }

    /** Deals the numbers below {@code records} in batches of random sizes, and returns each shard's content. */
    private static List<String> deal(int records, Layout layout, Random random) {
        Map<Integer, String> files = new TreeMap<>();
        Tally tally = Tally.NONE;
        for (int next = 0; next < records; ) {
            int[] ends = new int[1 + random.nextInt(Math.min(records - next, 20))];
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < ends.length; i++) {
                ends[i] = text.append(next++).append('\n').length();
            }
            tally = tally.deal(
                    new Batch("k", 0, ends, text.toString().getBytes(UTF_8)), layout, (shard, before, chunk) -> {
                        assertThat(files.getOrDefault(shard, "").lines()).hasSize((int) before);
                        String lines = new String(chunk.bytes(), UTF_8);
                        assertThat(lines.lines()).hasSize(chunk.records());
                        files.merge(shard, lines, String::concat);
                    });
        }
        assertThat(tally.opened()).isEqualTo(files.size());
        assertThat(files.values().stream()
                        .flatMap(String::lines)
                        .map(Integer::valueOf)
                        .sorted())
                .containsExactlyElementsOf(IntStream.range(0, records).boxed().toList());
        return List.copyOf(files.values());
    }
}
