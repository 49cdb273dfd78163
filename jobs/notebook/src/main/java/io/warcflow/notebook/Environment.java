package io.warcflow.notebook;

import io.warcflow.notebook.cluster.Clusters;
import io.warcflow.notebook.cluster.Session;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;
import org.apache.flink.core.execution.PipelineExecutorServiceLoader;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** A notebook's environment. Its own {@code execute()} runs on the notebook's cluster too, without the cache. */
@SuppressWarnings("try") // The inherited close() throws Exception.
final class Environment extends StreamExecutionEnvironment {
    private static final String TARGET = "notebook";

    private Environment(Executor executor, Configuration settings, ClassLoader classes) {
        super(executor, settings, classes);
    }

    static Environment create(Frontend frontend, Clusters clusters) {
        Configuration settings = new Configuration()
                .set(DeploymentOptions.TARGET, TARGET)
                .set(DeploymentOptions.ATTACHED, true)
                // The adaptive scheduler of batch jobs would pass on no row until a step has ended.
                .set(JobManagerOptions.SCHEDULER, JobManagerOptions.SchedulerType.Default)
                // Enough for a lost worker, and few enough that a mistake in a step shows soon.
                .set(RestartStrategyOptions.RESTART_STRATEGY, "fixed-delay")
                .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS, 2)
                .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_DELAY, Duration.ofMillis(250))
                // A subscription cannot be added to an environment without checkpoints.
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofMinutes(1));
        Environment env = new Environment(new Executor(frontend, clusters), settings, frontend.classLoader());
        ModernTypes.register(env.getConfig().getSerializerConfig());
        return env;
    }

    /** Flink's default outside a cluster would be 1. */
    @Override
    public int getParallelism() {
        return chosenParallelism().orElse(Runtime.getRuntime().availableProcessors());
    }

    /** Empty until the user sets one; a look then takes the cluster's slots. */
    Optional<Integer> chosenParallelism() {
        return configuration.getOptional(CoreOptions.DEFAULT_PARALLELISM).filter(chosen -> chosen > 0);
    }

    /** A copy, which one look may change. */
    Configuration settings() {
        return new Configuration(configuration);
    }

    private record Executor(Frontend frontend, Clusters clusters)
            implements PipelineExecutorServiceLoader, PipelineExecutorFactory {
        @Override
        public PipelineExecutor getExecutor(Configuration unused) {
            return (pipeline, settings, classes) -> {
                StreamGraph graph = (StreamGraph) pipeline;
                List<URI> jars = frontend.jarsFor(graph);
                Session session = clusters.withSlots(Plan.slotsOf(graph));
                return session.submit(session.jobOf(graph, jars, classes))
                        .thenApply(job -> session.clientOf(job, classes));
            };
        }

        @Override
        public PipelineExecutorFactory getExecutorFactory(Configuration unused) {
            return this;
        }

        @Override
        public Stream<String> getExecutorNames() {
            return Stream.of(TARGET);
        }

        @Override
        public String getName() {
            return TARGET;
        }

        @Override
        public boolean isCompatibleWith(Configuration unused) {
            return true;
        }
    }
}
