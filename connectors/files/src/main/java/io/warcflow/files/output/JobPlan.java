package io.warcflow.files.output;

import io.warcflow.files.Counts;
import io.warcflow.files.input.FileList;
import java.io.Serializable;
import java.util.Map;
import java.util.SortedMap;

/**
 * What the finisher knows of a job before it runs.
 *
 * @param files how many files it must have read to be complete
 * @param passedOver files that were left out of its input, by reason
 */
public record JobPlan(String command, long files, Map<String, Long> passedOver) implements Serializable {
    private static final long NEVER = Long.MAX_VALUE;

    public JobPlan {
        passedOver = Map.copyOf(passedOver);
    }

    public static JobPlan of(String command, FileList input) {
        return new JobPlan(command, input.files().size(), input.passedOver());
    }

    /** A job that is complete when its input ends. */
    public static JobPlan bounded(String command) {
        return new JobPlan(command, 0, Map.of());
    }

    /** A job that is never complete. Its summary is kept up to date, and a {@link io.warcflow.files.Pause} ends a run. */
    public static JobPlan endless(String command) {
        return new JobPlan(command, NEVER, Map.of());
    }

    public boolean isEndless() {
        return files == NEVER;
    }

    boolean isComplete(Counts totals) {
        return totals.get(Counts.FILES) >= files && totals.get(Counts.GAPS) == 0;
    }

    Summary summary(Counts totals) {
        SortedMap<String, Long> counts = totals.toMap();
        counts.keySet().removeIf(name -> name.startsWith("_"));
        passedOver.forEach((reason, count) -> counts.put(Counts.name(Counts.PASSED_OVER, reason), count));
        return new Summary(command, counts);
    }
}
