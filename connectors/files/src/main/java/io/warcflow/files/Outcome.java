package io.warcflow.files;

/**
 * What became of one piece of input. Values, skips and rejects travel in one stream, so that a checkpoint covers all
 * three alike and the summary stays exact across failures.
 */
public sealed interface Outcome<T> {
    /** A record that goes on to the next step. */
    record Value<T>(T value) implements Outcome<T> {}

    /** A record that the job does not want. */
    record Skipped<T>(String reason) implements Outcome<T> {}

    /** Input that the job wanted and could not have. */
    record Rejected<T>(Reject reject) implements Outcome<T> {}

    /** Not a record: an amount to add to one of the summary's {@link Counts}. */
    record Counted<T>(String name, long amount) implements Outcome<T> {}

    static <T> Outcome<T> of(T value) {
        return new Value<>(value);
    }

    static <T> Outcome<T> skipped(String reason) {
        return new Skipped<>(reason);
    }

    static <T> Outcome<T> rejected(Reject reject) {
        return new Rejected<>(reject);
    }

    static <T> Outcome<T> counted(String name, long amount) {
        return new Counted<>(name, amount);
    }

    /** The same outcome in a stream of another type. Only an outcome that holds no value can be passed on. */
    @SuppressWarnings("unchecked")
    default <U> Outcome<U> passOn() {
        if (this instanceof Value) {
            throw new IllegalStateException("A value cannot change its type.");
        }
        return (Outcome<U>) this;
    }
}
