package io.warcflow.sql;

import io.warcflow.files.PermanentException;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.types.Row;

/**
 * The last step of a query. Batch operators put nothing into a checkpoint, while the source does, so a restored query
 * would miss all that it had read before.
 */
final class NoRestore implements MapFunction<Row, Row>, CheckpointedFunction {
    private static final long serialVersionUID = 1;

    static DataStream<Row> after(DataStream<Row> rows) {
        DataStream<Row> guarded = rows.map(new NoRestore(), rows.getType()).name("Result");
        // More subtasks would shuffle sorted rows.
        guarded.getTransformation().setParallelism(rows.getParallelism(), false);
        return guarded;
    }

    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
        if (context.isRestored()) {
            throw new PermanentException(
                    "A query cannot go on from a checkpoint; run it anew, in batch mode or without checkpoints.");
        }
        // Flink tells only a step that has state of a restore.
        context.getOperatorStateStore()
                .getListState(new ListStateDescriptor<>("begun", Types.BOOLEAN))
                .add(true);
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) {}

    @Override
    public Row map(Row row) {
        return row;
    }
}
