package io.warcflow.app.search;

import io.warcflow.elasticsearch.BulkAction;
import io.warcflow.files.Outcome;
import io.warcflow.files.Step;
import org.apache.flink.util.Collector;

/** Gives an ingest pipeline to the actions that could use one and name none. */
public final class DefaultPipeline extends Step<BulkAction, BulkAction> {
    private static final long serialVersionUID = 1;

    private final String pipeline;

    public DefaultPipeline(String pipeline) {
        this.pipeline = pipeline;
    }

    @Override
    protected void apply(BulkAction action, Collector<Outcome<BulkAction>> out) {
        boolean stays = action.operation() == BulkAction.Operation.DELETE
                || action.parameters().containsKey("pipeline");
        out.collect(Outcome.of(stays ? action : action.withPipeline(pipeline)));
    }
}
