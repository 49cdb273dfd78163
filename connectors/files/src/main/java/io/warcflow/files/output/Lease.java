package io.warcflow.files.output;

import io.warcflow.files.PermanentException;
import io.warcflow.files.UsageException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A run's sole right to an output folder.
 *
 * <p>The lease is a file that names the run and its process, and is renewed every few seconds. A run on the same machine
 * sees at once whether that process lives. A run elsewhere watches the file, and takes over if it is not renewed. A
 * holder that was only slow is fenced off: it {@link #check checks} the file before every commit.
 *
 * <p>The client takes the lease before it looks for a checkpoint, and the finisher holds it while the job runs.
 */
public final class Lease implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Lease.class);
    private static final String FILE = "_state/lease.json";

    /** How long a lease lasts without renewal. */
    private static final Duration TERM = Duration.ofSeconds(30);

    private static final int RENEWALS_IN_A_TERM = 10;

    /** A lease that is this many terms old has expired by any machine's clock. */
    private static final int TERMS_OF_CLOCK_SKEW = 20;

    /** How often each run holds its lease in this process: an embedded job's client and finisher both do. */
    private static final Map<String, Integer> HOLDS = new HashMap<>();

    private final OutputFolder folder;
    private final ScheduledExecutorService renewals = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "warcflow lease");
        thread.setDaemon(true);
        return thread;
    });
    private boolean held = true;

    private Lease(OutputFolder folder) {
        this.folder = folder;
    }

    /**
     * Takes the lease for the folder's run.
     *
     * @param onWait hears why this takes a while, if it does
     * @throws UsageException if another run has it
     */
    public static Lease acquire(OutputFolder folder, Consumer<String> onWait) throws IOException, InterruptedException {
        return acquire(folder, onWait, TERM);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    static Lease acquire(OutputFolder folder, Consumer<String> onWait, Duration term)
            throws IOException, InterruptedException {
        Duration step = term.dividedBy(RENEWALS_IN_A_TERM);
        LeaseHolder other = read(folder)
                .filter(holder -> !holder.run().equals(folder.run()))
                .orElse(null);
        if (other != null && other.isAlive()) {
            throw new UsageException(inUse(folder, other));
        }
        if (other != null
                && !other.isOnThisMachine()
                && System.currentTimeMillis() - other.renewed() < term.toMillis() * TERMS_OF_CLOCK_SKEW) {
            onWait.accept("Waiting up to " + term.toSeconds() + " s to see whether the last run, on " + other.host()
                    + ", is still going.");
            for (int i = 0; i < RENEWALS_IN_A_TERM && read(folder).equals(Optional.of(other)); i++) {
                Thread.sleep(step.toMillis());
            }
        }
        Optional<LeaseHolder> rival = replace(folder, other, LeaseHolder.thisProcess(folder.run()));
        if (rival.isPresent()) {
            throw new UsageException(inUse(folder, rival.get()));
        }
        synchronized (HOLDS) {
            HOLDS.merge(folder.run(), 1, Integer::sum);
        }
        Lease lease = new Lease(folder);
        lease.renewals.scheduleWithFixedDelay(lease::renew, step.toMillis(), step.toMillis(), TimeUnit.MILLISECONDS);
        return lease;
    }

    /** Fails if another run has taken the folder over. */
    synchronized void check() throws IOException {
        Optional<LeaseHolder> rival = replace(folder, null, LeaseHolder.thisProcess(folder.run()));
        if (rival.isPresent()) {
            throw new PermanentException(inUse(folder, rival.get()));
        }
    }

    private synchronized void renew() {
        try {
            if (held) {
                check();
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("The lease on {} could not be renewed: {}", folder, e.toString());
        }
    }

    /** Leaves the lease to the job's finisher on a cluster, which has one term to begin renewing it. */
    public synchronized void handOver() throws IOException {
        replace(folder, null, LeaseHolder.noProcess(folder.run()));
        letGo();
    }

    @Override
    public synchronized void close() {
        try {
            if (held
                    && letGo()
                    && read(folder)
                            .filter(holder -> holder.run().equals(folder.run()))
                            .isPresent()) {
                folder.delete(FILE);
            }
        } catch (IOException e) {
            LOG.warn("The lease on {} was not given back, and will expire: {}", folder, e.toString());
        }
    }

    /** Returns whether this was the run's last hold in this process. */
    private boolean letGo() {
        held = false;
        renewals.shutdown();
        synchronized (HOLDS) {
            return HOLDS.compute(folder.run(), (run, holds) -> holds == null || holds == 1 ? null : holds - 1) == null;
        }
    }

    /**
     * Writes a new holder if the lease is free, this run's, or still exactly {@code expired}; else returns who has it. An
     * object store has no lock, so of two runs that write at once one finds out here and the other at its next check.
     */
    private static Optional<LeaseHolder> replace(OutputFolder folder, @Nullable LeaseHolder expired, LeaseHolder next)
            throws IOException {
        try {
            return folder.locked(() -> {
                Optional<LeaseHolder> rival =
                        read(folder).filter(holder -> !holder.run().equals(next.run()) && !holder.equals(expired));
                if (rival.isEmpty()) {
                    folder.writeJson(FILE, next.fields());
                }
                return rival;
            });
        } catch (IOException e) {
            throw folder.cannotWrite(e);
        }
    }

    private static Optional<LeaseHolder> read(OutputFolder folder) throws IOException {
        return folder.readJson(FILE).map(LeaseHolder::of);
    }

    private static String inUse(OutputFolder folder, LeaseHolder holder) {
        return folder + " is in use by another run (" + holder.describe() + "); wait for it to end, or stop it.";
    }
}
