package io.warcflow.examples;

import io.warcflow.files.output.JobReport;
import io.warcflow.files.output.Summary;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Starts and ends the examples' jobs. */
final class Examples {
    private Examples() {}

    /** The cluster's environment under {@code flink run}, and otherwise an embedded one on loopback. */
    static StreamExecutionEnvironment environment() {
        Configuration settings = new Configuration()
                .set(JobManagerOptions.BIND_HOST, "127.0.0.1")
                .set(RestOptions.BIND_ADDRESS, "127.0.0.1")
                .set(HeartbeatManagerOptions.HEARTBEAT_INTERVAL, Duration.ofSeconds(1))
                .set(RestartStrategyOptions.RESTART_STRATEGY, "fixed-delay")
                .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS, 3);
        return StreamExecutionEnvironment.getExecutionEnvironment(settings).enableCheckpointing(1000);
    }

    /** Waits until an endless job has written all that it read before its source fell idle, and cancels it. */
    static Summary runUntilIdle(JobClient job) throws IOException, InterruptedException, ExecutionException {
        CompletableFuture<?> end = job.getJobExecutionResult();
        while (true) {
            try {
                end.get(200, TimeUnit.MILLISECONDS);
                throw new IOException("The job ended before its source fell idle.");
            } catch (TimeoutException stillRunning) {
                Optional<JobReport> report =
                        JobReport.from(job.getAccumulators().get());
                if (report.isPresent()) {
                    job.cancel().get();
                    return report.get().summary();
                }
            }
        }
    }
}
