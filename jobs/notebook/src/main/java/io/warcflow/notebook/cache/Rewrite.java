package io.warcflow.notebook.cache;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.transformations.PartitionTransformation;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import org.apache.flink.streaming.api.transformations.SideOutputTransformation;
import org.apache.flink.streaming.api.transformations.SourceTransformation;
import org.apache.flink.streaming.api.transformations.TimestampsAndWatermarksTransformation;
import org.apache.flink.streaming.runtime.partitioner.RebalancePartitioner;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisStd;

/** Copies the steps of one look: at its parallelism, with cached streams read, and with those to be cached written. */
public final class Rewrite {
    private final Transformation<?> wanted;
    private final int parallelism;
    private final Cache.View cache;
    private final SerializerConfig serializers;
    private final boolean bounded;
    private final Set<Integer> pinned;
    private final Map<Integer, Transformation<?>> streams = new HashMap<>();
    private final Map<Integer, Transformation<?>> steps = new HashMap<>();
    private final Map<Integer, Integer> widths = new HashMap<>();
    private final List<Transformation<?>> writers = new ArrayList<>();
    private final List<Recording> recordings = new ArrayList<>();
    private boolean readsCache;

    public Rewrite(Transformation<?> wanted, int parallelism, Cache.View cache, SerializerConfig serializers) {
        this.wanted = wanted;
        this.parallelism = parallelism;
        this.cache = cache;
        this.serializers = serializers;
        this.bounded = Lineage.isBounded(wanted);
        this.pinned = Lineage.pinned(wanted);
    }

    /** What gives the stream's values in this look. */
    @SuppressWarnings("unchecked") // The map holds each stream's own copy.
    public <T> Transformation<T> copyOf(Transformation<T> stream) {
        Transformation<T> known = (Transformation<T>) streams.get(stream.getId());
        if (known != null) {
            return known;
        }
        Optional<Entry> entry = cache.find(stream);
        Transformation<T> copy =
                entry.isPresent() && !pinned.contains(stream.getId()) ? reader(stream, entry.get()) : computed(stream);
        streams.put(stream.getId(), copy);
        // In streaming mode a reduce gives running values, which are not the stream's result.
        if (bounded
                && entry.isEmpty()
                && !Lineage.isRouted(stream)
                && (stream.getId() == wanted.getId() || cache.isMarked(stream))) {
            Recording recording = cache.record(stream, copy.getParallelism());
            recordings.add(recording);
            writers.add(new OneInputTransformation<>(
                    copy,
                    "Write cache",
                    new CacheWriter<>(recording.folder(), recording.name(), serializerOf(stream)),
                    Types.VOID,
                    copy.getParallelism()));
        }
        return copy;
    }

    /** Further ends of the job. */
    public List<Transformation<?>> writers() {
        return List.copyOf(writers);
    }

    public List<Recording> recordings() {
        return List.copyOf(recordings);
    }

    public boolean readsCache() {
        return readsCache;
    }

    private <T> Transformation<T> reader(Transformation<T> stream, Entry entry) {
        readsCache = true;
        int width = widthOf(stream);
        var numbers = new SourceTransformation<>(
                "Cached " + stream.getName(),
                new NumberSequenceSource(0, Math.max(0, entry.files().size() - 1)),
                WatermarkStrategy.noWatermarks(),
                Types.LONG,
                width);
        var values = new OneInputTransformation<>(
                numbers,
                "Read cache",
                new CacheReader<>(entry.folder(), entry.files(), serializerOf(stream)),
                stream.getOutputType(),
                width);
        // Too few files would leave subtasks of the next step without work.
        return width > 1 && entry.files().size() < width && stream.getId() != wanted.getId()
                ? new PartitionTransformation<>(values, new RebalancePartitioner<>())
                : values;
    }

    /** Flink's steps have final inputs and no way to be copied, so this goes field by field. */
    @SuppressWarnings("unchecked") // A copy has the class of its original.
    private <T> Transformation<T> computed(Transformation<T> step) {
        Transformation<T> known = (Transformation<T>) steps.get(step.getId());
        if (known != null) {
            return known;
        }
        Transformation<T> copy = new ObjenesisStd(false).newInstance(step.getClass());
        steps.put(step.getId(), copy);
        try {
            for (Class<?> type = step.getClass(); type != Object.class; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())) {
                        field.setAccessible(true);
                        field.set(copy, copiedValue(step, field));
                    }
                }
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Cannot copy the step " + step.getName(), e);
        }
        copy.setParallelism(widthOf(step));
        return copy;
    }

    private @Nullable Object copiedValue(Transformation<?> step, Field field) throws IllegalAccessException {
        Object value = field.get(step);
        if (field.getName().equals("predecessorsCache")) {
            return new HashMap<>();
        }
        if (value instanceof Transformation<?> input) {
            // The cache holds a step's main output alone.
            return step instanceof SideOutputTransformation ? computed(input) : copyOf(input);
        }
        if (value instanceof List<?> list && !list.isEmpty() && list.get(0) instanceof Transformation) {
            return list.stream().map(input -> copyOf((Transformation<?>) input)).toList();
        }
        return value;
    }

    private int widthOf(Transformation<?> step) {
        Integer width = widths.get(step.getId());
        if (width == null) {
            width = chooseWidth(step);
            widths.put(step.getId(), width);
        }
        return width;
    }

    /** A step has the parallelism that the environment had when it was added, whether or not anyone chose that. */
    private int chooseWidth(Transformation<?> step) {
        List<Transformation<?>> inputs = step.getInputs();
        if (!(step instanceof PhysicalTransformation) && !inputs.isEmpty()) {
            return widthOf(inputs.get(0));
        }
        if (step.isParallelismConfigured()) {
            return step.getParallelism();
        }
        for (Transformation<?> input : inputs) {
            if (step instanceof TimestampsAndWatermarksTransformation || Lineage.isForward(input)) {
                return widthOf(input);
            }
        }
        if (followsSingleStep(step)) {
            return 1;
        }
        return step.getMaxParallelism() > 0 ? Math.min(parallelism, step.getMaxParallelism()) : parallelism;
    }

    /** As do the steps after SQL's ORDER BY, which more subtasks would shuffle. */
    private static boolean followsSingleStep(Transformation<?> step) {
        return step.getMaxParallelism() == 1
                || (step.getParallelism() == 1
                        && !(step instanceof PartitionTransformation)
                        && step.getInputs().size() == 1
                        && followsSingleStep(step.getInputs().get(0)));
    }

    private <T> TypeSerializer<T> serializerOf(Transformation<T> stream) {
        return stream.getOutputType().createSerializer(serializers);
    }
}
