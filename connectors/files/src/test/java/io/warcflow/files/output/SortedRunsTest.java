package io.warcflow.files.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortedRunsTest {
    @Test
    void mergesTheRunsOfAChainBytewiseInSeveralPasses(@TempDir Path folder) throws IOException {
        SortedRuns runs = new SortedRuns(OutputFolder.at(folder.toString()));
        List<byte[]> all = new ArrayList<>();
        List<String> names = new ArrayList<>();
        Random random = new Random(1);
        for (int run = 0; run < 70; run++) {
            byte[] line = new byte[random.nextInt(3)];
            random.nextBytes(line);
            all.add(line);
            names.add(runs.write(out -> out.accept(line)));
        }
        String first = runs.link(SortedRuns.NO_LIST, names.subList(0, 30));
        runs.link(first, List.of(runs.write(out -> out.accept("of a failed attempt".getBytes(UTF_8)))));

        List<byte[]> merged = new ArrayList<>();
        runs.merge(runs.link(first, names.subList(30, 70)), merged::add);

        all.sort(Arrays::compareUnsigned);
        assertThat(merged).containsExactlyElementsOf(all);
    }
}
