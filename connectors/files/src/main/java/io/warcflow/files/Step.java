package io.warcflow.files;

import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.util.Collector;

/** A step of a job. It sees values only; skips, rejects and counts of earlier steps pass through it. */
public abstract class Step<I, O> extends RichFlatMapFunction<Outcome<I>, Outcome<O>> {
    private static final long serialVersionUID = 1;

    /** Says what becomes of one value: a new value, a skip or a reject, and any counts. */
    protected abstract void apply(I value, Collector<Outcome<O>> out) throws Exception;

    @Override
    public final void flatMap(Outcome<I> outcome, Collector<Outcome<O>> out) throws Exception {
        if (outcome instanceof Outcome.Value<I> value) {
            apply(value.value(), out);
        } else {
            out.collect(outcome.passOn());
        }
    }
}
