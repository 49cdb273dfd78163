package io.warcflow.notebook;

import io.warcflow.files.PermanentException;
import io.warcflow.files.UsageException;
import org.apache.flink.runtime.client.JobCancellationException;
import org.apache.flink.runtime.jobmanager.scheduler.NoResourceAvailableException;
import org.apache.flink.util.SerializedThrowable;

/** A look did not get its result. The message is one sentence, and the cause is what went wrong first. */
public final class LookFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_CHAIN = 100;

    private LookFailedException(String message, Throwable cause) {
        super(message.lines().findFirst().orElse("The job failed."), cause);
    }

    /** Leaves out the layers that Flink wraps around a job's failure. */
    static LookFailedException of(Throwable failure, ClassLoader classes) {
        Throwable root = failure;
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < LONGEST_CHAIN; depth++) {
            root = SerializedThrowable.get(cause, classes);
            if (root instanceof PermanentException || root instanceof UsageException) {
                return new LookFailedException(String.valueOf(root.getMessage()), root);
            }
            if (root instanceof JobCancellationException) {
                return new LookFailedException("The job was cancelled on the cluster.", root);
            }
            if (root instanceof NoResourceAvailableException) {
                return new LookFailedException(
                        "The cluster has too few free slots; add workers, or lower the parallelism.", root);
            }
            cause = root.getCause();
        }
        return new LookFailedException(
                "The job failed: " + (root instanceof SerializedThrowable ? root.getMessage() : root), root);
    }
}
