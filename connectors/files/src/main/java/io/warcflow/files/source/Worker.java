package io.warcflow.files.source;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * What a {@link BacklogOperator} does with its input, in steps between which a checkpoint can be taken. Each subtask
 * has its own copy.
 *
 * @param <I> the input
 * @param <W> a piece of work, as checkpoints hold it
 * @param <O> the output
 */
interface Worker<I, W, O> extends Serializable, Closeable {
    TypeInformation<W> workType();

    W workFor(I input);

    Steps<W> begin(W work, int subtasks, Output<StreamRecord<O>> output);

    @Override
    default void close() throws IOException {}

    /** A piece of work that is under way. */
    interface Steps<W> extends Closeable {
        /** Takes one step, and returns false if it was the last. */
        boolean advance() throws IOException;

        /** What is left to do. */
        W rest();

        @Override
        default void close() throws IOException {}
    }
}
