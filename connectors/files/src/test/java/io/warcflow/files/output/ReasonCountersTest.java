package io.warcflow.files.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.junit.jupiter.api.Test;

class ReasonCountersTest {
    @Test
    void madeUpReasonsShareOneLabel() {
        List<String> labels = new ArrayList<>();
        ReasonCounters counters = new ReasonCounters(
                new UnregisteredMetricsGroup() {
                    @Override
                    public MetricGroup addGroup(String key, String value) {
                        labels.add(value);
                        return this;
                    }
                },
                "rejects");

        counters.count("https://host/?key=secret");
        IntStream.range(0, 1000).forEach(n -> counters.count("reason-" + n));

        assertThat(labels)
                .hasSize(ReasonCounters.MOST_REASONS)
                .startsWith("other", "reason-0")
                .doesNotHaveDuplicates();
    }
}
