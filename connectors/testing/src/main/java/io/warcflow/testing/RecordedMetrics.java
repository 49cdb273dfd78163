package io.warcflow.testing;

import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.runtime.testutils.InMemoryReporter;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;

/** The metrics of a test's cluster, kept after their jobs have ended. */
public final class RecordedMetrics {
    private final InMemoryReporter reporter = InMemoryReporter.createWithRetainedMetrics();

    /** A cluster on loopback, with two slots, that reports here. */
    public MiniClusterResourceConfiguration cluster() {
        return new MiniClusterResourceConfiguration.Builder()
                .setConfiguration(reporter.addToConfiguration(LoopbackCluster.settings()))
                .setNumberSlotsPerTaskManager(2)
                .build();
    }

    public InMemoryReporter reporter() {
        return reporter;
    }

    /** The sum over the subtasks of an operator, or -1 if none has the metric. */
    public long total(JobID job, String operator, String name) {
        return reporter.findGroups(operator).stream()
                .filter(group -> group.getAllVariables().containsValue(job.toString()))
                .filter(group -> group.getAllVariables()
                        .getOrDefault("<operator_name>", "")
                        .contains(operator))
                .flatMap(group ->
                        Stream.ofNullable(reporter.getMetricsByGroup(group).get(name)))
                .mapToLong(metric -> metric instanceof Gauge<?> gauge
                        ? ((Number) gauge.getValue()).longValue()
                        : ((Counter) metric).getCount())
                .reduce(Long::sum)
                .orElse(-1);
    }
}
