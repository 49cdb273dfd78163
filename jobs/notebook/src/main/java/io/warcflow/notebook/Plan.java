package io.warcflow.notebook;

import io.warcflow.notebook.cache.Cache;
import io.warcflow.notebook.cache.Lineage;
import io.warcflow.notebook.cache.Recording;
import io.warcflow.notebook.cache.Rewrite;
import io.warcflow.notebook.cluster.Session;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.cache.DistributedCache;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.CheckpointConfig;
import org.apache.flink.streaming.api.graph.GlobalStreamExchangeMode;
import org.apache.flink.streaming.api.graph.StreamEdge;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamGraphGenerator;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.api.operators.StreamFlatMap;
import org.apache.flink.streaming.api.operators.collect.CollectSinkOperator;
import org.apache.flink.streaming.api.operators.collect.CollectSinkOperatorFactory;
import org.apache.flink.streaming.api.transformations.LegacySinkTransformation;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.transformations.PartitionTransformation;
import org.apache.flink.streaming.api.transformations.StreamExchangeMode;
import org.apache.flink.streaming.runtime.partitioner.GlobalPartitioner;

/**
 * The job of one look. It is made of copies of the steps that the stream needs, so the environment stays as it was.
 *
 * @param sink known once the job's graph has been made
 */
record Plan<T>(
        StreamGraph graph,
        boolean bounded,
        TypeSerializer<T> serializer,
        CompletableFuture<OperatorID> sink,
        List<Recording> recordings,
        boolean readsCache) {
    static final String LAST_ROWS = "warcflow-look";

    /** The sink holds twice as much, which must fit into one of Flink's messages, which have 10 MiB. */
    private static final MemorySize BATCH = MemorySize.ofMebiBytes(4);

    private static final long FLUSH_MILLIS = 100;
    private static final Duration NEVER = Duration.ofDays(365);

    static <T> Plan<T> of(DataStream<T> stream, Budget budget, Environment env, Session session, Cache cache)
            throws IOException, InterruptedException {
        Transformation<T> wanted = Lineage.unpartitioned(stream.getTransformation());
        boolean bounded = Lineage.isBounded(wanted);
        Optional<Integer> chosen = env.chosenParallelism();
        Rewrite rewrite = new Rewrite(
                wanted,
                chosen.isPresent() ? chosen.get() : session.defaultParallelism(),
                cache.seenFrom(session.isLocal(), session.address()),
                env.getConfig().getSerializerConfig());
        Transformation<T> values = rewrite.copyOf(wanted);
        TypeSerializer<T> serializer =
                wanted.getOutputType().createSerializer(env.getConfig().getSerializerConfig());
        var encoded = new OneInputTransformation<>(
                values,
                "Rows",
                new StreamFlatMap<>(new Encode<>(serializer, budget)),
                PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO,
                values.getParallelism());
        var collector = new CollectSinkOperatorFactory<>(
                BytePrimitiveArraySerializer.INSTANCE, LAST_ROWS, BATCH, Duration.ofSeconds(10));
        // Pipelined, so that rows come at once, and so that the sink starts anew whenever a step before it does.
        var gathered = new PartitionTransformation<>(encoded, new GlobalPartitioner<>(), StreamExchangeMode.PIPELINED);
        List<Transformation<?>> ends = new ArrayList<>(rewrite.writers());
        ends.add(new LegacySinkTransformation<>(gathered, "Notebook", collector, 1));

        Configuration settings = settings(env, bounded);
        StreamGraph graph =
                new StreamGraphGenerator(ends, env.getConfig(), new CheckpointConfig(settings), settings).generate();
        graph.setJobName("Look at " + wanted.getName().lines().findFirst().orElse("a stream"));
        if (bounded) {
            passRowsOnEarly(graph);
        }
        return new Plan<>(
                graph,
                bounded,
                serializer,
                ((CollectSinkOperator<?>) collector.getOperator()).getOperatorIdFuture(),
                rewrite.recordings(),
                rewrite.readsCache());
    }

    private static Configuration settings(Environment env, boolean bounded) {
        Configuration settings = env.settings()
                // In batch mode a keyed reduce gives its final values alone.
                .set(
                        ExecutionOptions.RUNTIME_MODE,
                        bounded ? RuntimeExecutionMode.BATCH : RuntimeExecutionMode.STREAMING)
                .set(PipelineOptions.CACHED_FILES, DistributedCache.parseStringFromCachedFiles(env.getCachedFiles()))
                .set(CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH, false);
        if (bounded) {
            settings.removeConfig(CheckpointingOptions.CHECKPOINTING_INTERVAL);
        } else {
            // A checkpoint would acknowledge a subscription's messages, whose source yet insists that they are enabled.
            settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, NEVER);
            settings.set(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS, NEVER);
        }
        settings.removeConfig(CheckpointingOptions.CHECKPOINTING_INTERVAL_DURING_BACKLOG);
        return settings;
    }

    /** A batch job ends each step before the next begins, and the first rows of a crawl would take as long as all. */
    private static void passRowsOnEarly(StreamGraph graph) {
        List<StreamEdge> edges = graph.getStreamNodes().stream()
                .flatMap(node -> node.getOutEdges().stream())
                .toList();
        // A step that reads one of its two inputs first could block the source of both for ever.
        boolean pipelined = edges.stream().allMatch(edge -> edge.getTypeNumber() == 0);
        graph.setGlobalStreamExchangeMode(
                pipelined ? GlobalStreamExchangeMode.ALL_EDGES_PIPELINED : GlobalStreamExchangeMode.ALL_EDGES_BLOCKING);
        for (StreamEdge edge : edges) {
            if (edge.getExchangeMode() == StreamExchangeMode.PIPELINED
                    || (pipelined && edge.getExchangeMode() == StreamExchangeMode.UNDEFINED)) {
                edge.setBufferTimeout(FLUSH_MILLIS);
            }
        }
    }

    int slots() {
        return slotsOf(graph);
    }

    static int slotsOf(StreamGraph graph) {
        Map<String, Integer> widest = new HashMap<>();
        for (StreamNode node : graph.getStreamNodes()) {
            widest.merge(String.valueOf(node.getSlotSharingGroup()), Math.max(1, node.getParallelism()), Math::max);
        }
        return widest.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** Whether the job computes a stream that was marked for the cache, and so goes on after its last wanted row. */
    boolean fillsMarkedCache() {
        return recordings.stream().anyMatch(Recording::isMarked);
    }

    void discardUnfinished() {
        recordings.forEach(Recording::discardUnlessKept);
    }
}
