package io.warcflow.files.source;

import io.warcflow.files.Outcome;
import io.warcflow.files.RejectHandler;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Turns an outcome into the element that a source's user asked for. */
interface Emitter<T, O> extends Serializable {
    /** The element to emit, or null for none. */
    @Nullable
    O element(Outcome<T> outcome) throws IOException;

    static <T> Emitter<T, T> values(RejectHandler onReject) {
        return outcome -> {
            if (outcome instanceof Outcome.Rejected<T> rejected) {
                onReject.handle(rejected.reject());
            }
            return outcome instanceof Outcome.Value<T> value ? value.value() : null;
        };
    }

    static <T> Emitter<T, Outcome<T>> outcomes(RejectHandler onReject) {
        return outcome -> {
            if (outcome instanceof Outcome.Rejected<T> rejected) {
                onReject.handle(rejected.reject());
            }
            return outcome;
        };
    }
}
