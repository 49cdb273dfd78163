package io.warcflow.pubsub;

import io.warcflow.pubsub.Progress.Report;
import java.io.IOException;
import java.util.Arrays;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.streaming.api.operators.StreamingRuntimeContext;

/**
 * Joins the subtasks' reports in the JobManager, so that all emit the same watermark. On its own, a subtask that
 * happens to get nothing would move to the wall clock, and could not go back when it gets a part of the backlog.
 *
 * <p>Values and results are arrays, because Flink's RPC cannot load our classes.
 */
final class Reports implements AggregateFunction<long[], Report[], long[]> {
    private static final long serialVersionUID = 1;

    /** Hands in one subtask's report, and returns the state of all. */
    static Report exchange(StreamingRuntimeContext context, Report own) throws IOException {
        TaskInfo task = context.getTaskInfo();
        long[] all = context.getGlobalAggregateManager()
                .updateGlobalAggregate(
                        "subscription-" + context.getOperatorUniqueID(),
                        new long[] {
                            task.getIndexOfThisSubtask(), task.getNumberOfParallelSubtasks(), own.least(), own.idleMillis()
                        },
                        new Reports());
        return new Report(all[0], all[1]);
    }

    @Override
    public Report[] createAccumulator() {
        return new Report[0];
    }

    @Override
    public Report[] add(long[] value, Report[] before) {
        Report[] reports = before;
        if (reports.length != value[1]) {
            reports = new Report[(int) value[1]];
            Arrays.fill(reports, new Report(Report.TOO_EARLY, 0));
        }
        reports[(int) value[0]] = new Report(value[2], value[3]);
        return reports;
    }

    @Override
    public long[] getResult(Report[] reports) {
        Report all = Arrays.stream(reports).reduce(Report::and).orElseThrow();
        return new long[] {all.least(), all.idleMillis()};
    }

    @Override
    public Report[] merge(Report[] one, Report[] other) {
        throw new UnsupportedOperationException("A global aggregate has one accumulator.");
    }
}
