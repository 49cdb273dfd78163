package io.warcflow.benchmarks;

import static java.util.Objects.requireNonNull;

import io.warcflow.warc.WarcSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The same Flink job on one archive, with one reader and with several. */
@Command(name = "cores", description = "The rate on one large archive with one core and with N, start-up aside.")
final class CoresBenchmark implements Callable<Integer> {
    // The job runs in this process, so its tasks can note when the first and the last record passed.
    private static final AtomicLong FIRST = new AtomicLong();
    private static final AtomicLong LAST = new AtomicLong();

    @Parameters(paramLabel = "ARCHIVE")
    private Path archive;

    @Option(names = "--cores", defaultValue = "2")
    private int cores;

    @Option(names = "--rounds", defaultValue = "3")
    private int rounds;

    @Override
    public Integer call() throws Exception {
        Map<String, Callable<Double>> contenders = new LinkedHashMap<>();
        contenders.put("1", () -> seconds(1));
        contenders.put(Integer.toString(cores), () -> seconds(cores));
        Map<String, Double> seconds = Rounds.medians(rounds, contenders);
        double one = requireNonNull(seconds.get("1"));
        double megabytes = Files.size(archive) / 1e6;
        System.out.printf("%5s %8s %8s %14s%n", "cores", "seconds", "MB/s", "rate / 1 core");
        seconds.forEach((name, taken) -> System.out.printf(
                Locale.ROOT, "%5s %8.2f %8.0f %14.2f%n", name, taken, megabytes / taken, one / taken));
        return 0;
    }

    private double seconds(int parallelism) throws Exception {
        FIRST.set(0);
        StreamExecutionEnvironment environment = LoopbackFlink.environment(parallelism);
        environment
                .fromSource(WarcSource.builder(archive.toString()).build(), WatermarkStrategy.noWatermarks(), "archive")
                .filter(record -> {
                    FIRST.compareAndSet(0, System.nanoTime());
                    int length = record.payload().length();
                    LAST.set(System.nanoTime());
                    return length < 0;
                })
                .sinkTo(new org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink<>());
        environment.execute();
        return (LAST.get() - FIRST.get()) / 1e9;
    }
}
