package io.warcflow.notebook.cluster;

import static java.util.Objects.requireNonNull;

import io.warcflow.files.UsageException;
import io.warcflow.notebook.view.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.apache.flink.runtime.messages.webmonitor.ClusterOverview;
import org.apache.flink.util.ExceptionUtils;

/** The clusters that a notebook has started or joined, and the one that its next look runs on. */
public final class Clusters {
    /** The slots of a job that has just ended take a moment to come free. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    /** The state is {@code in use}, {@code idle} or {@code unreachable}. */
    public record Description(String kind, String state, int workers, int slots, int freeSlots, String dashboard) {}

    private final Map<ClusterSpec, Session> sessions = new LinkedHashMap<>();
    private ClusterSpec chosen = LocalCluster.workers(1);

    /** Has later looks run there. The first of them starts it; the clusters used so far go on running. */
    public synchronized Clusters use(ClusterSpec cluster) {
        chosen = requireNonNull(cluster);
        return this;
    }

    /** A table of {@link #list}. */
    public Rows describe() {
        return Rows.of(list(), true);
    }

    /** The clusters as they are now. This starts none, but it joins an existing one that has been chosen. */
    public synchronized List<Description> list() {
        List<Description> all = new ArrayList<>();
        try {
            if (chosen instanceof ExistingCluster) {
                current();
            }
        } catch (IOException e) {
            all.add(new Description(
                    "existing",
                    "unreachable",
                    0,
                    0,
                    0,
                    ((ExistingCluster) chosen).address().toString()));
        } catch (InterruptedException e) {
            throw interrupted();
        }
        sessions.forEach((spec, session) -> all.add(describe(session, spec.equals(chosen) ? "in use" : "idle")));
        return List.copyOf(all);
    }

    private static Description describe(Session session, String state) {
        String dashboard = session.address().toString();
        try {
            ClusterOverview now = session.overview();
            return new Description(
                    session.kind(),
                    state,
                    now.getNumTaskManagersConnected(),
                    now.getNumSlotsTotal(),
                    now.getNumSlotsAvailable(),
                    dashboard);
        } catch (IOException e) {
            return new Description(session.kind(), "unreachable", 0, 0, 0, dashboard);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    private static CancellationException interrupted() {
        Thread.currentThread().interrupt();
        return new CancellationException("Interrupted.");
    }

    /** Removes the clusters that the notebook made, and lets go of the others. The next look starts anew. */
    public synchronized void cleanup() {
        IOException failure = null;
        // An interrupted thread could not wait for a cluster's removal.
        boolean interrupted = Thread.interrupted();
        for (Session session : sessions.values()) {
            try {
                session.close();
            } catch (IOException e) {
                failure = ExceptionUtils.firstOrSuppressed(e, failure);
            }
        }
        sessions.clear();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (failure != null) {
            throw new UncheckedIOException(failure.getMessage(), failure);
        }
    }

    /** The chosen cluster, which is started if need be. */
    public synchronized Session current() throws IOException, InterruptedException {
        Session known = sessions.get(chosen);
        return known != null ? known : start(chosen);
    }

    private Session start(ClusterSpec spec) throws IOException, InterruptedException {
        Session session = Session.start(spec);
        sessions.put(chosen, session);
        return session;
    }

    /** The chosen cluster, with room for a job. Flink would wait five minutes for slots before it gives up. */
    public synchronized Session withSlots(int needed) throws IOException, InterruptedException {
        Session session = current();
        ClusterOverview now = session.overview();
        if (now.getNumSlotsTotal() >= needed && now.getNumJobsRunningOrPending() == 0) {
            return session;
        }
        if (chosen instanceof LocalCluster local && now.getNumJobsRunningOrPending() == 0) {
            if (needed > LocalCluster.MOST_SLOTS) {
                throw new UsageException("This job needs " + needed + " slots, and a local cluster has at most "
                        + LocalCluster.MOST_SLOTS + "; lower the parallelism.");
            }
            // Flink cannot add slots to a worker. Cached results are files, and outlast the cluster.
            sessions.remove(chosen);
            session.close();
            return start(local.grownTo(needed));
        }
        if (session.isElastic()) {
            return session;
        }
        long deadline = System.nanoTime() + GRACE.toNanos();
        while (now.getNumSlotsAvailable() < needed) {
            if (now.getNumSlotsTotal() < needed || System.nanoTime() - deadline > 0) {
                throw new UsageException("This job needs " + needed + " slots, and the cluster at " + session.address()
                        + " has " + now.getNumSlotsAvailable() + " free of " + now.getNumSlotsTotal()
                        + "; add workers, or lower the parallelism with env.setParallelism.");
            }
            Thread.sleep(100);
            now = session.overview();
        }
        return session;
    }

    /** A cell that ends in {@link #use} shows this. */
    @Override
    public synchronized String toString() {
        return "The next look runs on " + chosen + ".";
    }
}
