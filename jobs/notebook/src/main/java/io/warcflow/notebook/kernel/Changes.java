package io.warcflow.notebook.kernel;

import io.warcflow.files.UsageException;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.api.dag.Transformation;

/** Tells which steps would now compute something else, so that what is cached of them must not be used. */
final class Changes {
    private final CellClasses classes;
    /** By step, as of the last look that needed it. */
    private final Map<Integer, String> fingerprints = new HashMap<>();

    Changes(CellClasses classes) {
        this.classes = classes;
    }

    /** Of the stream and the steps before it, those whose variables or methods differ from the last call's. */
    List<Transformation<?>> since(Transformation<?> stream) throws IOException {
        List<Transformation<?>> changed = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        Deque<Transformation<?>> open = new ArrayDeque<>(List.of(stream));
        while (!open.isEmpty()) {
            Transformation<?> step = open.pop();
            if (seen.add(step.getId())) {
                open.addAll(step.getInputs());
                String now = fingerprint(step);
                String before = fingerprints.put(step.getId(), now);
                if (before != null && !before.equals(now)) {
                    changed.add(step);
                }
            }
        }
        return changed;
    }

    private String fingerprint(Transformation<?> step) throws IOException {
        try {
            return JobVariables.fingerprint(parts(step), classes);
        } catch (UsageException refusal) {
            // The job that computes the step again is refused with these words.
            return String.valueOf(refusal.getMessage());
        }
    }

    /** A dozen kinds of step hold functions, and have no accessor in common. */
    private static List<Object> parts(Transformation<?> step) {
        List<Object> parts = new ArrayList<>();
        for (Class<?> type = step.getClass(); type != Transformation.class; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                try {
                    field.setAccessible(true);
                    Object value = Modifier.isStatic(field.getModifiers()) ? null : field.get(step);
                    (value instanceof Collection<?> many ? many.stream() : Stream.ofNullable(value))
                            .filter(Serializable.class::isInstance)
                            .forEach(parts::add);
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
        return parts;
    }
}
