package io.warcflow.benchmarks;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** An embedded Flink for the benchmarks that run a job. */
final class LoopbackFlink {
    private LoopbackFlink() {}

    static StreamExecutionEnvironment environment(int parallelism) {
        Configuration configuration = new Configuration()
                .set(JobManagerOptions.BIND_HOST, "127.0.0.1")
                .set(RestOptions.BIND_ADDRESS, "127.0.0.1")
                // As the command line gives RocksDB.
                .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(128L * parallelism));
        return StreamExecutionEnvironment.createLocalEnvironment(parallelism, configuration);
    }
}
