package io.warcflow.app.run;

import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** The cluster of {@code flink run}, or of the JobManager that runs this program. */
record ClusterHost(StreamExecutionEnvironment environment) implements Host {
    @Override
    public JobClient submit(String name) throws Exception {
        return environment.executeAsync(name);
    }

    @Override
    public boolean isAttached() {
        return environment.getConfiguration().get(DeploymentOptions.ATTACHED);
    }

    /** An application that submits no job counts as failed, and would be started again and again. */
    @Override
    public void nothingToRun(String name) throws Exception {
        if (Host.isInsideJobManager()) {
            StreamExecutionEnvironment empty = StreamExecutionEnvironment.getExecutionEnvironment();
            empty.setParallelism(1);
            empty.fromSequence(0, 0)
                    .uid("nothing")
                    .sinkTo(new DiscardingSink<>())
                    .uid("nowhere");
            empty.executeAsync(name + " (finished before)");
        }
    }
}
