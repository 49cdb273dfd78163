package io.warcflow.elasticsearch;

import io.warcflow.files.PermanentException;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The pauses between the tries of one piece of work, and the time at which it is given up. */
final class BackOff {
    private static final Logger LOG = LoggerFactory.getLogger(BackOff.class);
    private static final long FIRST_MILLIS = 100;
    private static final long LONGEST_MILLIS = 10_000;

    private final BulkSettings settings;
    private long failingSince;
    private long pause;

    BackOff(BulkSettings settings) {
        this.settings = settings;
    }

    /** After progress, the next failure has the whole time again. */
    void reset() {
        pause = 0;
    }

    /** Waits before the next try, or gives up. */
    void after(String trouble) throws PermanentException, InterruptedException {
        if (pause == 0) {
            failingSince = System.nanoTime();
            LOG.warn("Elasticsearch at {} will be tried again: {}", settings.cluster(), trouble);
        }
        long left = settings.giveUpAfter()
                .minusNanos(System.nanoTime() - failingSince)
                .toMillis();
        if (left <= 0) {
            throw new PermanentException("Elasticsearch at " + settings.cluster() + " took nothing for "
                    + settings.giveUpAfter().toSeconds() + " s (" + trouble
                    + "); mend that, and run the job again to go on.");
        }
        pause = Math.min(Math.max(2 * pause, FIRST_MILLIS), LONGEST_MILLIS);
        Thread.sleep(Math.min(ThreadLocalRandom.current().nextLong(pause / 2, pause + 1), left));
    }
}
