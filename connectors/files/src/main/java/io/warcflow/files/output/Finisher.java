package io.warcflow.files.output;

import static java.util.Objects.requireNonNull;

import io.warcflow.files.Counts;
import io.warcflow.files.PermanentException;
import io.warcflow.files.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * The one operator that commits files, and at the end writes the summary and {@code _SUCCESS}.
 *
 * <p>It rests on these facts. A delivery that arrives before a checkpoint's barrier is covered by that checkpoint, so
 * its files are committed when that checkpoint or a later one completes, and again on a restore from it. Flink takes a
 * last checkpoint after the input has ended, and tells this operator of it before the job finishes. A restore from that
 * checkpoint ends the input once more, so every step here can be done twice.
 */
final class Finisher extends AbstractStreamOperator<Void> implements OneInputStreamOperator<Delivery, Void> {
    private static final long serialVersionUID = 1;

    /** How many files the job has staged in all its runs. */
    private static final String STAGED = "_staged";

    private final @Nullable OutputFolder folder;
    private final JobPlan plan;

    private transient ListState<Delivery> state;
    private transient Counts totals;
    private transient List<String> rejects;

    /** Staged files in the order of their arrival; the last is number {@code totals.get(STAGED)}. */
    private transient List<StagedFile> uncommitted;

    /** For each checkpoint in flight, the number of the last file that it covers. */
    private transient NavigableMap<Long, Long> covered;

    private transient @Nullable Lease lease;
    private transient @Nullable Committing committing;
    private transient boolean inputEnded;
    private transient long firstCheckpointAfterEnd;

    Finisher(@Nullable OutputFolder folder, JobPlan plan) {
        this.folder = folder;
        this.plan = plan;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        state = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("deliveries", Delivery.TYPE));
        totals = new Counts();
        rejects = new ArrayList<>();
        uncommitted = new ArrayList<>();
        covered = new TreeMap<>();
        firstCheckpointAfterEnd = Long.MAX_VALUE;
        state.get().forEach(this::add);
        JobReport.progressCounters(getRuntimeContext()).forEach((name, counter) -> counter.add(totals.get(name)));
        if (folder != null) {
            try {
                lease = Lease.acquire(folder, LOG::info);
            } catch (UsageException inUse) {
                throw new PermanentException(String.valueOf(inUse.getMessage()), inUse);
            }
            committing = new Committing(folder, lease, uncommitted, totals.get(STAGED));
            commitUpTo(totals.get(STAGED));
            folder.removeFilesStagedByOtherRuns();
        }
    }

    @Override
    public void processElement(StreamRecord<Delivery> element) {
        add(element.getValue());
        totals.add(STAGED, element.getValue().files().size());
    }

    private void add(Delivery delivery) {
        uncommitted.addAll(delivery.files());
        totals.addAll(delivery.counts());
        delivery.rejects().stream()
                .limit(Delivery.LISTED_REJECTS - rejects.size())
                .forEach(rejects::add);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        state.update(List.of(new Delivery(List.copyOf(uncommitted), totals.toMap(), List.copyOf(rejects))));
        covered.put(context.getCheckpointId(), totals.get(STAGED));
        if (inputEnded) {
            firstCheckpointAfterEnd = Math.min(firstCheckpointAfterEnd, context.getCheckpointId());
        }
    }

    @Override
    public void notifyCheckpointComplete(long checkpointId) throws Exception {
        super.notifyCheckpointComplete(checkpointId);
        NavigableMap<Long, Long> complete = covered.headMap(checkpointId, true);
        if (!complete.isEmpty()) {
            commitUpTo(complete.lastEntry().getValue());
            complete.clear();
        }
        if (checkpointId >= firstCheckpointAfterEnd) {
            conclude();
        }
    }

    @Override
    public void finish() throws IOException {
        inputEnded = true;
        if (!getRuntimeContext().isCheckpointingEnabled()) {
            commitUpTo(totals.get(STAGED));
            conclude();
        }
    }

    @Override
    public void close() throws Exception {
        if (lease != null) {
            lease.close();
        }
        super.close();
    }

    private void commitUpTo(long number) throws IOException {
        List<StagedFile> due = uncommitted.subList(0, uncommitted.size() - (int) (totals.get(STAGED) - number));
        if (committing != null) {
            committing.commit(due, number);
        }
        due.clear();
    }

    private void conclude() throws IOException {
        inputEnded = false;
        firstCheckpointAfterEnd = Long.MAX_VALUE;
        // Stopping with a draining savepoint also ends the input, and must not make the folder look complete.
        if (!plan.isComplete(totals)) {
            return;
        }
        Summary summary = plan.summary(totals);
        if (folder != null) {
            requireNonNull(lease).check();
            folder.finish(summary);
        }
        new JobReport(summary, rejects).publish(getRuntimeContext());
    }
}
