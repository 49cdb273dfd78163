package io.warcflow.notebook;

import java.net.URI;
import java.time.Duration;

/** The frontend of a plain program: progress goes to standard error, where a line cannot be replaced. */
final class Terminal implements Frontend {
    private static final long PAUSE_NANOS = Duration.ofSeconds(5).toNanos();

    @Override
    public Status status() {
        return new Status() {
            private long next = System.nanoTime();

            @Override
            public void update(String text, URI dashboard) {
                if (!text.startsWith(Look.RUNNING) || System.nanoTime() - next >= 0) {
                    System.err.println(text + " " + dashboard);
                    next = System.nanoTime() + PAUSE_NANOS;
                }
            }
        };
    }
}
