package io.warcflow.app.run;

import io.warcflow.app.options.RunOptions;
import io.warcflow.files.UsageException;
import java.io.IOException;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Where a job runs: on a Flink inside this process, or on the cluster that started this program. */
public interface Host extends AutoCloseable {
    StreamExecutionEnvironment environment();

    /** Starts the job that was defined in the environment. */
    JobClient submit(String name) throws Exception;

    /** Whether this program waits for the job. */
    boolean isAttached();

    /** Called in place of {@link #submit} when the job has finished before. */
    default void nothingToRun(String name) throws Exception {}

    @Override
    default void close() throws IOException {}

    static Host current(RunOptions options) throws IOException {
        try {
            StreamExecutionEnvironment environment =
                    StreamExecutionEnvironment.getExecutionEnvironment(options.flink());
            if (environment instanceof LocalStreamEnvironment) {
                return new EmbeddedHost(environment, options.flink(), options.fileSystems());
            }
            options.fileSystems().refuseOnCluster();
            return new ClusterHost(environment);
        } catch (UsageException e) {
            throw e;
        } catch (IllegalArgumentException e) {
            throw new UsageException("A -D option is wrong: " + e.getMessage(), e);
        }
    }

    /** Whether this program runs in application mode, where its process is the cluster's. */
    static boolean isInsideJobManager() {
        // Asking for an environment loads much of Flink, which --help under the launcher need not wait for.
        if (Log.isOurs()) {
            return false;
        }
        String target = StreamExecutionEnvironment.getExecutionEnvironment()
                .getConfiguration()
                .get(DeploymentOptions.TARGET);
        return "embedded".equals(target);
    }
}
