package io.warcflow.files.source;

import java.util.Map;
import java.util.WeakHashMap;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.ThreadSafeSimpleCounter;
import org.apache.flink.metrics.groups.SplitEnumeratorMetricGroup;

/**
 * The metrics of a source's enumerators, one after another. When a whole job restarts, Flink gives the new enumerator
 * the old one's group and refuses a second gauge of the same name, so the new one must take over the old values.
 */
final class EnumeratorMetrics {
    /**
     * By the identity of a group's scope, which is all that Flink's ever new wrappers show of the group within. The
     * values refer to no group, so an entry goes with its job.
     */
    private static final Map<Object, EnumeratorMetrics> REGISTERED = new WeakHashMap<>();

    final Counter retries = new ThreadSafeSimpleCounter();
    private volatile long bytes;
    private volatile long splits;

    private EnumeratorMetrics() {}

    static synchronized EnumeratorMetrics in(SplitEnumeratorMetricGroup group) {
        return REGISTERED.computeIfAbsent(group.getScopeComponents(), scope -> {
            EnumeratorMetrics metrics = new EnumeratorMetrics();
            group.counter("storageRetries", metrics.retries);
            group.gauge("unassignedBytes", () -> metrics.bytes);
            group.setUnassignedSplitsGauge(() -> metrics.splits);
            return metrics;
        });
    }

    void unassigned(long bytes, long splits) {
        this.bytes = bytes;
        this.splits = splits;
    }
}
