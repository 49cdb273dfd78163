package io.warcflow.notebook.cache;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.transformations.PartitionTransformation;
import org.apache.flink.streaming.api.transformations.UnionTransformation;
import org.apache.flink.streaming.api.transformations.WithBoundedness;
import org.apache.flink.streaming.runtime.partitioner.ForwardPartitioner;

/** What a stream is computed from. */
public final class Lineage {
    private Lineage() {}

    public static boolean isBounded(Transformation<?> stream) {
        return of(stream).values().stream()
                .noneMatch(step ->
                        step instanceof WithBoundedness source && source.getBoundedness() != Boundedness.BOUNDED);
    }

    /** The stream before any {@code keyBy} or {@code rebalance} at its end, which has the same values. */
    @SuppressWarnings("unchecked") // Partitioning keeps the type.
    public static <T> Transformation<T> unpartitioned(Transformation<T> stream) {
        return stream instanceof PartitionTransformation
                ? unpartitioned((Transformation<T>) stream.getInputs().get(0))
                : stream;
    }

    /** The stream and all steps before it, by id. */
    static Map<Integer, Transformation<?>> of(Transformation<?> stream) {
        return upTo(stream, step -> false);
    }

    /**
     * The steps whose values must stay in their subtasks, as for {@code reinterpretAsKeyedStream}: those between a
     * partitioning and a {@code forward}. The cache does not keep that.
     */
    static Set<Integer> pinned(Transformation<?> stream) {
        Set<Integer> pinned = new HashSet<>();
        for (Transformation<?> step : of(stream).values()) {
            if (isForward(step)) {
                pinned.addAll(upTo(step, earlier -> earlier instanceof PartitionTransformation && !isForward(earlier))
                        .keySet());
            }
        }
        return pinned;
    }

    static boolean isForward(Transformation<?> step) {
        return step instanceof PartitionTransformation<?> partition
                && partition.getPartitioner() instanceof ForwardPartitioner;
    }

    /** Whether the stream also says where its values go, which files cannot stand in for. */
    static boolean isRouted(Transformation<?> stream) {
        return stream instanceof PartitionTransformation
                || (stream instanceof UnionTransformation
                        && stream.getInputs().stream().anyMatch(Lineage::isRouted));
    }

    private static Map<Integer, Transformation<?>> upTo(Transformation<?> stream, Predicate<Transformation<?>> last) {
        Map<Integer, Transformation<?>> found = new HashMap<>();
        Deque<Transformation<?>> open = new ArrayDeque<>(List.of(stream));
        while (!open.isEmpty()) {
            Transformation<?> step = open.pop();
            if (found.putIfAbsent(step.getId(), step) == null && !last.test(step)) {
                open.addAll(step.getInputs());
            }
        }
        return found;
    }
}
