package io.warcflow.notebook;

import io.warcflow.files.PermanentException;
import io.warcflow.notebook.cache.Recording;
import io.warcflow.notebook.cluster.Session;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.runtime.client.JobExecutionException;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.operators.collect.CollectCoordinationResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a plan until its stream ends or a limit is reached. However it returns, it leaves no job running. */
final class Look<T> {
    static final String RUNNING = "Running";

    private static final Logger LOG = LoggerFactory.getLogger(Look.class);
    private static final long POLL_MILLIS = 40;
    private static final long PROGRESS_MILLIS = 500;
    private static final long CANCEL_SECONDS = 15;

    record Result<T>(List<T> values, boolean whole) {}

    private final Plan<T> plan;
    private final Budget budget;
    private final Session session;
    private final Frontend frontend;
    private final Fetched<T> fetched;
    private volatile @Nullable CompletableFuture<JobID> submission;
    private long began;

    Look(Plan<T> plan, Budget budget, Session session, Frontend frontend) {
        this.plan = plan;
        this.budget = budget;
        this.session = session;
        this.frontend = frontend;
        this.fetched = new Fetched<>(plan.serializer(), budget);
    }

    Result<T> run()
            throws IOException, InterruptedException, ExecutionException, JobExecutionException,
                    ClassNotFoundException {
        JobGraph job = session.jobOf(plan.graph(), frontend.jarsFor(plan.graph()), frontend.classLoader());
        JobID id = job.getJobID();
        Frontend.Status status = frontend.status();
        URI page = URI.create(session.address() + "/#/job/running/" + id + "/overview");
        String outcome = "Failed.";
        try {
            status.update(RUNNING + ": sending the job.", page);
            CompletableFuture<JobID> submitted = session.submit(job);
            submission = submitted;
            submitted.get();
            began = System.nanoTime();
            boolean ended = follow(id, status, page);
            String notes = ended ? finish(id) : "";
            boolean whole = ended && !fetched.overflowed();
            outcome = (whole ? "Done: " : "Cut off by a limit: ")
                    + tally()
                    + (plan.readsCache() ? ", using the cache." : ".")
                    + notes;
            return new Result<>(fetched.values(), whole);
        } catch (InterruptedException e) {
            outcome = "Cancelled.";
            throw e;
        } finally {
            cancel();
            status.update(outcome, URI.create(session.address() + "/#/job/completed/" + id + "/overview"));
        }
    }

    /** Returns true if the job has ended, and false at a limit. */
    private boolean follow(JobID id, Frontend.Status status, URI page) throws IOException, InterruptedException {
        long nextProgress = 0;
        while (true) {
            JobStatus state = session.await(session.rest().getJobStatus(id));
            if (state.isGloballyTerminalState()) {
                return true;
            }
            if (millis() >= budget.millis() || hasEnough()) {
                return false;
            }
            if (millis() >= nextProgress) {
                status.update(RUNNING + ": " + tally() + ", " + session.progressOf(id) + ".", page);
                nextProgress = millis() + PROGRESS_MILLIS;
            }
            if (state != JobStatus.RUNNING || !fetch(id)) {
                Thread.sleep(POLL_MILLIS);
            }
        }
    }

    /** Only a further row shows that a bounded stream is longer than its limit; an unbounded one may never send it. */
    private boolean hasEnough() {
        return plan.bounded()
                ? fetched.overflowed() && !plan.fillsMarkedCache()
                : fetched.overflowed() || fetched.values().size() >= budget.rows();
    }

    private boolean fetch(JobID id) throws IOException, InterruptedException {
        CollectCoordinationResponse response;
        try {
            response = (CollectCoordinationResponse) session.await(
                    session.rest().sendCoordinationRequest(id, plan.sink().join(), fetched.request()));
        } catch (PermanentException e) {
            // The job may just have ended or restarted, which its status will tell.
            LOG.debug("No rows from job {}.", id, e);
            return false;
        }
        return fetched.add(response);
    }

    /** Throws the job's failure, or keeps its results. Returns a sentence on any that could not be cached. */
    private String finish(JobID id)
            throws IOException, InterruptedException, JobExecutionException, ClassNotFoundException {
        var ending = session.await(session.rest().requestJobResult(id));
        submission = null;
        JobExecutionResult result = ending.toJobExecutionResult(frontend.classLoader());
        fetched.addLast(result);
        Set<String> notes = new LinkedHashSet<>();
        for (Recording recording : plan.recordings()) {
            recording.keep(result).ifPresent(reason -> notes.add(" Not cached: " + reason));
        }
        return String.join("", notes);
    }

    /** Waits for the job's end, so that its slots are free and it writes no more. Any thread may call this. */
    void cancel() {
        CompletableFuture<JobID> submitted = submission;
        if (submitted == null) {
            return;
        }
        // A job that is still being sent is cancelled when it arrives, even after this wait.
        submitted
                .thenCompose(id -> session.rest()
                        .cancel(id)
                        .thenCompose(accepted -> session.rest().requestJobResult(id)))
                .orTimeout(CANCEL_SECONDS, TimeUnit.SECONDS)
                .handle((ending, failure) -> {
                    if (failure != null) {
                        LOG.info("The job had ended, or did not confirm that it was cancelled.", failure);
                    }
                    return ending;
                })
                .join();
    }

    private String tally() {
        int rows = fetched.values().size();
        return String.format(Locale.ROOT, "%,d %s in %.1f s", rows, rows == 1 ? "row" : "rows", millis() / 1000.0);
    }

    private long millis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
    }
}
