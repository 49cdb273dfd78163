package io.warcflow.files;

/**
 * How an endless job ends a run without ending its input. Flink would mark its operators as finished, and a later run
 * could not go on from their state.
 */
public final class Pause {
    /**
     * The watermark by which a source says that it has stopped reading for this run. Sinks write all that they hold, and
     * take it for no statement about time. Once that is committed, the job publishes its report, and can be stopped.
     */
    public static final long WATERMARK = Long.MAX_VALUE - 1;

    private Pause() {}
}
