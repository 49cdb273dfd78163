package io.warcflow.notebook;

import io.warcflow.files.UsageException;
import java.time.Duration;

/** How much of a stream a look takes, as in {@code Limits.rows(20).time(Duration.ofSeconds(30))}. */
public sealed interface Limits {
    static Both rows(long rows) {
        return new Both(rows, Both.FOREVER);
    }

    /** The time counts from the moment at which the cluster has taken the job. */
    static Both time(Duration time) {
        return new Both(Long.MAX_VALUE, time);
    }

    /** The look ends at whichever limit it reaches first. */
    record Both(long rows, Duration time) implements Limits {
        private static final Duration FOREVER = Duration.ofDays(365);

        public Both {
            if (rows < 1) {
                throw new UsageException("A limit on rows must be at least 1.");
            }
            if (time.compareTo(Duration.ofMillis(1)) < 0 || time.compareTo(FOREVER) > 0) {
                throw new UsageException("A limit on time must be from 1 millisecond to 365 days.");
            }
        }

        public Both rows(long limit) {
            return new Both(limit, time);
        }

        public Both time(Duration limit) {
            return new Both(rows, limit);
        }
    }
}
