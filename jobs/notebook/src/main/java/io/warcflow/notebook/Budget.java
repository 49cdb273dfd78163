package io.warcflow.notebook;

/** The limits of one look, given or by default. */
record Budget(long rows, long bytes, long millis) {
    static final Budget NONE = new Budget(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);

    static Budget of(Limits limits) {
        Limits.Both given = (Limits.Both) limits;
        return new Budget(given.rows(), Long.MAX_VALUE, given.time().toMillis());
    }

    /** A bounded stream has no limit on time, since a count shows nothing until its input ends. */
    static Budget forShow(boolean bounded) {
        return new Budget(100_000, 64L << 20, bounded ? Long.MAX_VALUE : 10_000);
    }
}
