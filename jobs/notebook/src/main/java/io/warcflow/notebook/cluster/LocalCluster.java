package io.warcflow.notebook.cluster;

import io.warcflow.files.PermanentException;
import io.warcflow.files.UsageException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.NettyShuffleEnvironmentOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.util.FileUtils;

/** A Flink inside this process, which listens on loopback only. A larger parallelism gives its workers more slots. */
public record LocalCluster(int workers, int slotsPerWorker) implements ClusterSpec {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int MOST_WORKERS = 16;
    static final int MOST_SLOTS = Math.max(64, 2 * CORES);

    private static final String LOOPBACK = "127.0.0.1";
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    public LocalCluster {
        if (workers < 1 || workers > MOST_WORKERS) {
            throw new UsageException("A local cluster has from 1 to " + MOST_WORKERS + " workers.");
        }
        if (slotsPerWorker < 1 || slotsPerWorker > shareOf(MOST_SLOTS, workers)) {
            throw new UsageException("A local cluster has from 1 to " + MOST_SLOTS + " slots.");
        }
    }

    /** The workers share the machine's cores, with one slot for each. */
    public static LocalCluster workers(int workers) {
        return new LocalCluster(workers, shareOf(CORES, Math.max(1, workers)));
    }

    public LocalCluster slotsPerWorker(int slots) {
        return new LocalCluster(workers, slots);
    }

    LocalCluster grownTo(int slots) {
        return slotsPerWorker(shareOf(slots, workers));
    }

    private static int shareOf(int slots, int workers) {
        return (slots + workers - 1) / workers;
    }

    @Override
    public Cluster start() throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("warcflow-cluster-");
        MiniCluster flink = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(settings(scratch))
                .setCommonBindAddress(LOOPBACK)
                .setNumTaskManagers(workers)
                .setNumSlotsPerTaskManager(slotsPerWorker)
                .build());
        try {
            flink.start();
            long deadline = System.nanoTime() + PATIENCE.toNanos();
            while (flink.requestClusterOverview().get().getNumTaskManagersConnected() < workers) {
                if (System.nanoTime() - deadline > 0) {
                    throw new TimeoutException("its workers did not register");
                }
                Thread.sleep(20);
            }
            return new Running(flink, flink.getRestAddress().get(), scratch);
        } catch (Exception e) {
            stop(flink, scratch);
            if (e instanceof InterruptedException interrupted) {
                throw interrupted;
            }
            throw new PermanentException("The local cluster did not start (" + e.getMessage() + ").", e);
        }
    }

    private Configuration settings(Path scratch) {
        // Between two steps, each subtask has buffers for every other.
        MemorySize network =
                MemorySize.ofMebiBytes(48 + 8L * slotsPerWorker + (long) slotsPerWorker * slotsPerWorker * workers / 8);
        return new Configuration()
                .set(JobManagerOptions.BIND_HOST, LOOPBACK)
                .set(TaskManagerOptions.BIND_HOST, LOOPBACK)
                .set(TaskManagerOptions.HOST, LOOPBACK)
                .set(RestOptions.BIND_ADDRESS, LOOPBACK)
                .set(RestOptions.ADDRESS, LOOPBACK)
                .set(RestOptions.BIND_PORT, "0")
                .set(WebOptions.SUBMIT_ENABLE, false)
                .set(WebOptions.TMP_DIR, scratch.toString())
                .set(WebOptions.REFRESH_INTERVAL, Duration.ofSeconds(1))
                .set(
                        CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                        scratch.resolve("checkpoints").toUri().toString())
                // Nothing in one process can be lost, so a laptop's sleep is no time-out.
                .set(HeartbeatManagerOptions.HEARTBEAT_TIMEOUT, Duration.ofDays(20))
                .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(128L * slotsPerWorker))
                .set(TaskManagerOptions.NETWORK_MEMORY_MIN, network)
                .set(TaskManagerOptions.NETWORK_MEMORY_MAX, network)
                .set(NettyShuffleEnvironmentOptions.NETWORK_SORT_SHUFFLE_MIN_BUFFERS, 64);
    }

    private static void stop(MiniCluster flink, Path scratch) {
        flink.closeAsync()
                .completeOnTimeout(null, 15, TimeUnit.SECONDS)
                .exceptionally(failure -> null)
                .join();
        FileUtils.deleteDirectoryQuietly(scratch.toFile());
    }

    private record Running(MiniCluster flink, URI address, Path scratch) implements Cluster {
        @Override
        public String kind() {
            return "local";
        }

        @Override
        public void close() {
            stop(flink, scratch);
        }
    }
}
