package io.warcflow.files;

import java.io.IOException;
import org.apache.flink.runtime.throwable.ThrowableAnnotation;
import org.apache.flink.runtime.throwable.ThrowableType;

/** A failure that no restart mends, so Flink ends the job at once. Its message is one sentence for the user. */
@ThrowableAnnotation(ThrowableType.NonRecoverableError)
public final class PermanentException extends IOException {
    private static final long serialVersionUID = 1;

    public PermanentException(String message) {
        super(message);
    }

    public PermanentException(String message, Throwable cause) {
        super(message, cause);
    }
}
