package io.warcflow.testing;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits on a condition. A condition that throws ends the wait at once. */
public final class Await {
    /** Ample for a busy machine; only a failing test waits this long. */
    public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);

    private static final long POLL_MILLIS = 25;

    private Await() {}

    /** The description completes "waiting until", as in {@code "the first checkpoint is complete"}. */
    public static void until(String description, Callable<Boolean> condition) {
        until(description, DEFAULT_TIMEOUT, condition);
    }

    public static void until(String description, Duration timeout, Callable<Boolean> condition) {
        long start = System.nanoTime();
        try {
            while (!condition.call()) {
                if (System.nanoTime() - start >= timeout.toNanos()) {
                    throw new AssertionError(
                            "Gave up after " + timeout.toMillis() + " ms of waiting until " + description + ".");
                }
                Thread.sleep(POLL_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("Interrupted while waiting until " + description + ".", e);
        } catch (Exception e) {
            throw new AssertionError("Failed while waiting until " + description + ": " + e, e);
        }
    }
}
