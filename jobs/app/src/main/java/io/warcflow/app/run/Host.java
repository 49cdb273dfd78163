package io.warcflow.app.run;

import io.warcflow.app.options.RunOptions;
import io.warcflow.files.UsageException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Where a job runs: on a Flink inside this process, or on a cluster. */
public interface Host extends AutoCloseable {
    StreamExecutionEnvironment environment();

    /** Starts the job that was defined in the environment. */
    JobClient submit(String name) throws Exception;

    /** Whether this program waits for the job. */
    boolean isAttached();

    /** Why the job that was defined will not start at once, if that is known. */
    default Optional<String> delay() {
        return Optional.empty();
    }

    /** Where a browser shows the submitted job, if the user is to be told. */
    default Optional<String> dashboard(JobClient job) {
        return Optional.empty();
    }

    @Override
    default void close() throws IOException {}

    /** The host that the options and this process call for. A cluster is sent the jars that hold {@code code}. */
    static Host current(RunOptions options, List<Class<?>> code) throws IOException {
        try {
            StreamExecutionEnvironment environment =
                    StreamExecutionEnvironment.getExecutionEnvironment(options.flink());
            if (!(environment instanceof LocalStreamEnvironment)) {
                options.refuseUnderFlinkRun();
                return JobManagerHost.runs(environment)
                        ? new JobManagerHost(environment)
                        : new ClusterHost(environment, null);
            }
            RemoteCluster cluster = options.cluster().orElse(null);
            if (cluster == null) {
                return new EmbeddedHost(environment, options);
            }
            options.fileSystems().install(options.flink());
            Configuration settings = cluster.settings(options.flink());
            if (options.detaches()) {
                settings.set(DeploymentOptions.ATTACHED, false);
            }
            settings.set(
                    PipelineOptions.JARS,
                    Stream.concat(
                                    code.stream().map(Host::jarOf),
                                    settings.getOptional(PipelineOptions.JARS).orElse(List.of()).stream())
                            .distinct()
                            .toList());
            return new ClusterHost(new StreamExecutionEnvironment(settings), cluster);
        } catch (UsageException e) {
            throw e;
        } catch (IllegalArgumentException e) {
            throw new UsageException("A -D option is wrong: " + e.getMessage(), e);
        }
    }

    private static String jarOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().toString();
    }
}
