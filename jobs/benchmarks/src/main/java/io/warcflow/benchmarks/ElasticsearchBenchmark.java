package io.warcflow.benchmarks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.jr.ob.JSON;
import io.warcflow.elasticsearch.BulkAction;
import io.warcflow.elasticsearch.BulkIndexer;
import io.warcflow.elasticsearch.Cluster;
import io.warcflow.elasticsearch.ElasticsearchSinks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.flink.connector.elasticsearch.sink.Elasticsearch7SinkBuilder;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.http.HttpHost;
import org.elasticsearch.action.index.IndexRequest;
import org.elasticsearch.client.Request;
import org.elasticsearch.client.RestClient;
import org.elasticsearch.common.xcontent.XContentType;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The operator and the sink beside Flink's own connector. Each turn fills a new index, counts it, and deletes it. */
@Command(name = "elasticsearch", description = "Documents a second and client CPU, beside Flink's own connector.")
final class ElasticsearchBenchmark implements Callable<Integer> {
    private static final String STOCK = "flink-connector-elasticsearch7";
    private static final int PARALLELISM = 2;
    private static final int BATCH_ACTIONS = 1000;
    private static final int BATCH_MEBIBYTES = 5;

    /** The server stores the documents and does not analyse them, which would hide the clients' differences. */
    private static final String DEFINITION = """
            {"settings": {"number_of_replicas": 0, "refresh_interval": -1}, "mappings": {"enabled": false}}""";

    private static final String WORDS = new SplittableRandom(1)
            .ints(20_000, 0, 5000)
            .mapToObj(word -> Integer.toString(word * 7919, 36))
            .collect(Collectors.joining(" "));

    @Parameters(paramLabel = "URL", description = "An Elasticsearch 7 without a login.")
    private String url;

    @Option(names = "--documents", defaultValue = "100000")
    private long documents;

    @Option(names = "--rounds", defaultValue = "3")
    private int rounds;

    @Option(names = "--like-stock", description = "As the connector does: one request in flight, and no shuffle by id.")
    private boolean likeStock;

    @Override
    public Integer call() throws Exception {
        Map<String, BiConsumer<DataStream<Long>, String>> jobs = new LinkedHashMap<>();
        jobs.put(STOCK, this::stock);
        jobs.put(
                "warcflow's operator",
                (numbers, index) -> indexer(index).index(actions(numbers)).sinkTo(new DiscardingSink<>()));
        jobs.put("warcflow's sink", (numbers, index) -> ElasticsearchSinks.write(actions(numbers), indexer(index)));

        Map<String, List<Double>> cpu = new LinkedHashMap<>();
        Map<String, Callable<Double>> contenders = new LinkedHashMap<>();
        jobs.forEach((name, job) ->
                contenders.put(name, () -> seconds(job, cpu.computeIfAbsent(name, unused -> new ArrayList<>()))));
        Map<String, Double> seconds = Rounds.medians(rounds, contenders);

        System.out.printf("%-32s %12s %8s %13s %12s%n", "", "documents/s", "CPU s", "rate / stock", "CPU / stock");
        seconds.forEach((name, taken) -> System.out.printf(
                Locale.ROOT,
                "%-32s %,12.0f %8.2f %13.2f %12.2f%n",
                name,
                (double) documents / taken,
                median(cpu, name),
                requireNonNull(seconds.get(STOCK)) / taken,
                median(cpu, name) / median(cpu, STOCK)));
        return 0;
    }

    /** Without the warm-up. */
    private double median(Map<String, List<Double>> cpu, String name) {
        return requireNonNull(cpu.get(name)).stream().skip(1).sorted().toList().get(rounds / 2);
    }

    private static String document(long n) {
        int start = (int) (n * 7907 % (WORDS.length() - 1000));
        return "{\"url\":\"https://example.org/" + n + "\",\"text\":\"" + WORDS.substring(start, start + 1000) + "\"}";
    }

    private static DataStream<BulkAction> actions(DataStream<Long> numbers) {
        return numbers.map(n -> BulkAction.pair(n.toString(), document(n)), BulkAction.TYPE);
    }

    private BulkIndexer indexer(String index) {
        BulkIndexer.Builder builder = BulkIndexer.builder(Cluster.at(url))
                .defaultIndex(index)
                .batchActions(BATCH_ACTIONS)
                .batchBytes((long) BATCH_MEBIBYTES << 20);
        return (likeStock ? builder.requests(1).ordered(false) : builder).build();
    }

    private void stock(DataStream<Long> numbers, String index) {
        numbers.sinkTo(new Elasticsearch7SinkBuilder<Long>()
                .setHosts(HttpHost.create(url))
                .setBulkFlushMaxActions(BATCH_ACTIONS)
                .setBulkFlushMaxSizeMb(BATCH_MEBIBYTES)
                .setBulkFlushInterval(1000)
                .<Long>setEmitter((n, context, requests) ->
                        requests.add(new IndexRequest(index).id(n.toString()).source(document(n), XContentType.JSON)))
                .build());
    }

    /** Returns the job's seconds, and adds this process's CPU seconds to {@code cpu}. */
    private double seconds(BiConsumer<DataStream<Long>, String> job, List<Double> cpu) throws Exception {
        String index = "warcflow-benchmark-" + UUID.randomUUID();
        try (RestClient server = RestClient.builder(HttpHost.create(url)).build()) {
            Request create = new Request("PUT", "/" + index);
            create.setJsonEntity(DEFINITION);
            server.performRequest(create);
            try {
                StreamExecutionEnvironment environment = LoopbackFlink.environment(PARALLELISM);
                environment.getConfig().enableObjectReuse();
                job.accept(environment.fromSequence(1, documents), index);
                long[] millis = new long[1];
                cpu.add(Rounds.cpuSeconds(
                        () -> millis[0] = environment.execute().getNetRuntime()));
                requireAll(server, index);
                return millis[0] / 1e3;
            } finally {
                server.performRequest(new Request("DELETE", "/" + index));
            }
        }
    }

    private void requireAll(RestClient server, String index) throws IOException {
        server.performRequest(new Request("POST", "/" + index + "/_refresh"));
        var answer = server.performRequest(new Request("GET", "/" + index + "/_count"));
        Object count = JSON.std.mapFrom(answer.getEntity().getContent()).get("count");
        if (!(count instanceof Number found) || found.longValue() != documents) {
            throw new IOException("The index holds " + count + " of " + documents + " documents.");
        }
    }
}
