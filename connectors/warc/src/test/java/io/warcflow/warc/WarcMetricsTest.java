package io.warcflow.warc;

import static org.assertj.core.api.Assertions.assertThat;

import io.warcflow.testing.Archives;
import io.warcflow.testing.RandomRecords;
import io.warcflow.warc.index.RecordAddress;
import io.warcflow.warc.index.RecordFetcher;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.runtime.testutils.InMemoryReporter;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class WarcMetricsTest {
    private static final InMemoryReporter METRICS = InMemoryReporter.createWithRetainedMetrics();

    @RegisterExtension
    static final MiniClusterExtension FLINK = new MiniClusterExtension(new MiniClusterResourceConfiguration.Builder()
            .setConfiguration(METRICS.addToConfiguration(new Configuration()
                    .set(RestOptions.BIND_ADDRESS, "127.0.0.1")
                    .set(JobManagerOptions.BIND_HOST, "127.0.0.1")
                    .set(TaskManagerOptions.BIND_HOST, "127.0.0.1")))
            .setNumberSlotsPerTaskManager(2)
            .build());

    @Test
    void damagedRecordCountsOnceInTheSourceAndOnceInTheFetcher(@TempDir Path folder) throws Exception {
        byte[] member = Archives.gzipPerRecord(RandomRecords.generate(1, 1));
        ByteBuffer archive = ByteBuffer.allocate(5 * member.length);
        IntStream.range(0, 5).forEach(n -> archive.put(member));
        int checksum = 3 * member.length - 8;
        archive.put(checksum, (byte) ~archive.get(checksum));
        String file = Files.write(folder.resolve("a.warc.gz"), archive.array()).toString();
        var env = StreamExecutionEnvironment.getExecutionEnvironment().setParallelism(2);
        var source = WarcSource.builder(file)
                .splitSize(member.length)
                .minSplitSize(member.length)
                .buildOutcomes();
        env.fromSource(source, WatermarkStrategy.noWatermarks(), "Crawl").sinkTo(new DiscardingSink<>());
        RecordFetcher.of(WarcSource.builder())
                .onReject(reject -> {})
                .records(env.fromData(RecordAddress.TYPE, RecordAddress.of(file, 2L * member.length, member.length)))
                .sinkTo(new DiscardingSink<>());

        JobID job = env.execute().getJobID();

        assertThat(total(job, "Crawl", "damagedRanges")).isEqualTo(1);
        assertThat(total(job, "Crawl", "damagedBytes")).isEqualTo(member.length);
        assertThat(total(job, "Crawl", "pendingBytes")).isZero();
        // A fetch takes four bytes beyond its record.
        assertThat(total(job, "Fetch records", "numBytesIn")).isEqualTo(member.length + 4);
        assertThat(total(job, "Decode records", "damagedRanges")).isEqualTo(1);
    }

    /** The sum over the subtasks of an operator. */
    private static long total(JobID job, String operator, String name) {
        return METRICS.findGroups(operator).stream()
                .filter(group -> group.getAllVariables().containsValue(job.toString()))
                .filter(group -> group.getAllVariables()
                        .getOrDefault("<operator_name>", "")
                        .contains(operator))
                .flatMap(group ->
                        Stream.ofNullable(METRICS.getMetricsByGroup(group).get(name)))
                .mapToLong(metric -> metric instanceof Gauge<?> gauge
                        ? ((Number) gauge.getValue()).longValue()
                        : ((Counter) metric).getCount())
                .reduce(Long::sum)
                .orElse(-1);
    }
}
