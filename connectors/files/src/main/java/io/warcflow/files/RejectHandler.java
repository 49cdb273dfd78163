package io.warcflow.files;

import java.io.IOException;
import java.io.Serializable;
import org.slf4j.LoggerFactory;

/** Hears of each reject. After a restart it may hear of one again. Throwing fails the job. */
@FunctionalInterface
public interface RejectHandler extends Serializable {
    void handle(Reject reject) throws IOException;

    /** Ends the job with the reject's message. */
    static RejectHandler fail() {
        return reject -> {
            // The message goes on to say what was skipped, which is not true of a job that stops here.
            throw new PermanentException(reject.message().replaceFirst("; skipped [0-9,]+ bytes?[^;]*$", "."));
        };
    }

    /** Writes a warning to the worker's log, and goes on. */
    static RejectHandler log() {
        return reject -> LoggerFactory.getLogger(RejectHandler.class).warn("{}", reject.message());
    }
}
