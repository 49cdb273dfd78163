package io.warcflow.app.run;

import io.warcflow.app.options.RunOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/** A Flink inside this process, which listens on loopback only. */
final class EmbeddedHost implements Host {
    private static final String LOOPBACK = "127.0.0.1";
    private static final String DASHBOARD_PORTS = "8081-8180";

    private final StreamExecutionEnvironment environment;
    private final Configuration configuration = new Configuration();
    private final boolean showsDashboard;
    private @Nullable Path uploads;
    private @Nullable MiniCluster cluster;

    EmbeddedHost(StreamExecutionEnvironment environment, RunOptions options) {
        this.environment = environment;
        this.showsDashboard = options.webUi();
        configuration.set(JobManagerOptions.BIND_HOST, LOOPBACK);
        configuration.set(TaskManagerOptions.BIND_HOST, LOOPBACK);
        configuration.set(RestOptions.BIND_ADDRESS, LOOPBACK);
        configuration.set(RestOptions.ADDRESS, LOOPBACK);
        configuration.set(RestOptions.BIND_PORT, showsDashboard ? DASHBOARD_PORTS : "0");
        configuration.set(WebOptions.SUBMIT_ENABLE, false);
        configuration.set(WebOptions.CANCEL_ENABLE, false);
        // Heartbeats carry the progress. Nothing in one process can be lost, so a laptop's sleep is no time-out.
        configuration.set(HeartbeatManagerOptions.HEARTBEAT_INTERVAL, Duration.ofMillis(500));
        configuration.set(HeartbeatManagerOptions.HEARTBEAT_TIMEOUT, Duration.ofDays(20));
        configuration.addAll(options.flink());
        options.fileSystems().install(configuration);
    }

    @Override
    public StreamExecutionEnvironment environment() {
        return environment;
    }

    @Override
    public JobClient submit(String name) throws Exception {
        StreamGraph streams = environment.getStreamGraph();
        streams.setJobName(name);
        JobGraph job = streams.getJobGraph();
        // Flink would leave a folder for uploads behind, under one name for all users of the machine.
        uploads = Files.createTempDirectory("warcflow-");
        configuration.set(WebOptions.TMP_DIR, uploads.toString());
        if (job.isCheckpointingEnabled()
                && !job.getJobConfiguration().contains(CheckpointingOptions.CHECKPOINTS_DIRECTORY)) {
            // Without a folder Flink keeps checkpoints in memory, and fails those of over 5 MB.
            configuration.set(
                    CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                    uploads.resolve("checkpoints").toUri().toString());
        }
        if (!configuration.contains(TaskManagerOptions.MANAGED_MEMORY_SIZE)) {
            configuration.set(TaskManagerOptions.MANAGED_MEMORY_SIZE, managedMemory(job.getMaximumParallelism()));
        }
        cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(configuration)
                .setCommonBindAddress(LOOPBACK)
                .setNumTaskManagers(1)
                .setNumSlotsPerTaskManager(job.getMaximumParallelism())
                .build());
        cluster.start();
        cluster.submitJob(job).get();
        return new MiniClusterJobClient(
                job.getJobID(),
                cluster,
                getClass().getClassLoader(),
                MiniClusterJobClient.JobFinalizationBehavior.NOTHING);
    }

    /**
     * What RocksDB may take beside the heap, in a job that uses it: 128 MiB for each slot, or less under a small heap.
     * Flink would share 128 MiB among all slots, and with many cores RocksDB would do little but flush.
     */
    private static MemorySize managedMemory(int slots) {
        long share = Runtime.getRuntime().maxMemory() / 2 / slots;
        return new MemorySize(slots * Math.max(32L << 20, Math.min(128L << 20, share)));
    }

    @Override
    public Optional<String> dashboard(JobClient job) {
        return Optional.ofNullable(cluster)
                .filter(started -> showsDashboard)
                .map(started -> new RemoteCluster(started.getRestAddress().join()).pageOf(job));
    }

    @Override
    public boolean isAttached() {
        return true;
    }

    @Override
    public void close() {
        if (cluster != null) {
            // The job's result stands, whether or not its temporary files can be removed in time.
            cluster.closeAsync()
                    .completeOnTimeout(null, 10, TimeUnit.SECONDS)
                    .exceptionally(failure -> null)
                    .join();
        }
        if (uploads != null) {
            FileUtils.deleteDirectoryQuietly(uploads.toFile());
        }
    }
}
