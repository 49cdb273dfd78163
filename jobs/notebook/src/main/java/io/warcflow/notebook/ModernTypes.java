package io.warcflow.notebook;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.net.URI;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.java.typeutils.runtime.kryo.JavaSerializer;

/**
 * Flink leaves a field of type {@code List} to a Kryo that is older than records and {@code List.of}, and fails on both.
 * These serializers fill the gap.
 */
final class ModernTypes {
    private ModernTypes() {}

    static void register(SerializerConfig config) {
        config.addDefaultKryoSerializer(Record.class, Records.class);
        // The classes of unmodifiable collections have no public names.
        for (Object sample : List.of(
                List.of(),
                List.of(1),
                List.of(1).subList(0, 1),
                Set.of(),
                Set.of(1),
                Collections.unmodifiableCollection(List.of()))) {
            config.addDefaultKryoSerializer(sample.getClass(), Elements.class);
        }
        for (Object sample : List.of(Map.of(), Map.of(1, 1), Collections.unmodifiableMap(Map.of()))) {
            config.addDefaultKryoSerializer(sample.getClass(), Entries.class);
        }
        for (Class<?> type : List.of(Temporal.class, TemporalAmount.class, ZoneId.class, URI.class, UUID.class)) {
            config.addDefaultKryoSerializer(type, Serialized.class);
        }
    }

    /** For classes of the JDK whose fields are closed to Kryo. */
    public static final class Serialized extends JavaSerializer<Object> {
        @Override
        public Object copy(Kryo kryo, Object immutable) {
            return immutable;
        }
    }

    /** Kryo makes one for each class of record. */
    public static final class Records extends Serializer<Object> {
        private final List<Method> accessors = new ArrayList<>();
        private final Constructor<?> constructor;

        public Records(Class<?> type) throws NoSuchMethodException {
            List<Class<?>> types = new ArrayList<>();
            for (RecordComponent component : type.getRecordComponents()) {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                accessors.add(accessor);
                types.add(component.getType());
            }
            constructor = type.getDeclaredConstructor(types.toArray(Class<?>[]::new));
            constructor.setAccessible(true);
        }

        @Override
        public void write(Kryo kryo, Output out, Object record) {
            try {
                for (Method accessor : accessors) {
                    kryo.writeClassAndObject(out, accessor.invoke(record));
                }
            } catch (ReflectiveOperationException e) {
                throw new KryoException(e);
            }
        }

        @Override
        public Object read(Kryo kryo, Input in, Class<Object> type) {
            Object[] components = new Object[accessors.size()];
            Arrays.setAll(components, unused -> kryo.readClassAndObject(in));
            try {
                return constructor.newInstance(components);
            } catch (ReflectiveOperationException e) {
                throw new KryoException(e);
            }
        }
    }

    /** Unmodifiable lists and sets. */
    public static final class Elements extends Serializer<Collection<?>> {
        @Override
        public void write(Kryo kryo, Output out, Collection<?> elements) {
            out.writeInt(elements.size(), true);
            elements.forEach(element -> kryo.writeClassAndObject(out, element));
        }

        @Override
        public Collection<?> read(Kryo kryo, Input in, Class<Collection<?>> type) {
            List<Object> elements = new ArrayList<>();
            for (int left = in.readInt(true); left > 0; left--) {
                elements.add(kryo.readClassAndObject(in));
            }
            return Set.class.isAssignableFrom(type)
                    ? Collections.unmodifiableSet(new LinkedHashSet<>(elements))
                    : Collections.unmodifiableList(elements);
        }
    }

    /** Unmodifiable maps. */
    public static final class Entries extends Serializer<Map<?, ?>> {
        @Override
        public void write(Kryo kryo, Output out, Map<?, ?> map) {
            out.writeInt(map.size(), true);
            map.forEach((key, value) -> {
                kryo.writeClassAndObject(out, key);
                kryo.writeClassAndObject(out, value);
            });
        }

        @Override
        public Map<?, ?> read(Kryo kryo, Input in, Class<Map<?, ?>> type) {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (int left = in.readInt(true); left > 0; left--) {
                map.put(kryo.readClassAndObject(in), kryo.readClassAndObject(in));
            }
            return Collections.unmodifiableMap(map);
        }
    }
}
