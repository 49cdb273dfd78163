package io.warcflow.elasticsearch;

import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.ThreadSafeSimpleCounter;

/** What a subtask's requests count, from whichever thread sends them. */
record BulkMetrics(Counter requests, Counter bytes, Counter acknowledged, Counter rejected, Counter retried) {
    static BulkMetrics in(MetricGroup parent) {
        MetricGroup group = parent.addGroup("elasticsearch");
        return new BulkMetrics(
                group.counter("requests", new ThreadSafeSimpleCounter()),
                group.counter("bytesSent", new ThreadSafeSimpleCounter()),
                group.counter("actionsAcknowledged", new ThreadSafeSimpleCounter()),
                group.counter("actionsRejected", new ThreadSafeSimpleCounter()),
                group.counter("actionsRetried", new ThreadSafeSimpleCounter()));
    }
}
