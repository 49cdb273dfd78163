package io.warcflow.files.output;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/**
 * A total, and a counter with the label {@code reason} for each reason. A user's step or a server may make up any number
 * of reasons from any text, so only the first few that are plain words get their own; the rest count as "other".
 */
final class ReasonCounters {
    static final int MOST_REASONS = 32;
    private static final Pattern PLAIN = Pattern.compile("[a-z0-9_-]{1,64}");
    private static final String OTHER = "other";

    private final MetricGroup group;
    private final String name;
    private final Counter total;
    private final Map<String, Counter> counters = new HashMap<>();

    ReasonCounters(MetricGroup group, String name) {
        this.group = group;
        this.name = name;
        this.total = group.counter(name);
    }

    void count(String reason) {
        total.inc();
        Counter counter = counters.get(reason);
        if (counter == null) {
            boolean own =
                    counters.size() < MOST_REASONS && PLAIN.matcher(reason).matches();
            counter = counters.computeIfAbsent(
                    own ? reason : OTHER,
                    label -> group.addGroup("reason", label).counter(name));
        }
        counter.inc();
    }
}
