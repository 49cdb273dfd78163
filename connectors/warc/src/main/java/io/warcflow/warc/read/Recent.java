package io.warcflow.warc.read;

import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What was learnt of the files that were used last, within a bound on its size. Threads may share it. */
final class Recent<V> {
    private static final long BYTES = 32 << 20;
    private static final long BYTES_OF_AN_ENTRY = 512;

    interface Loader<V> {
        V load() throws IOException;
    }

    private final ToLongFunction<V> size;
    private final Map<String, V> values = new LinkedHashMap<>(16, 0.75f, true);
    private long held;

    Recent(ToLongFunction<V> size) {
        this.size = size;
    }

    /** Loads without the lock, so that one slow file holds up no other; two threads may then load the same. */
    V get(String file, Loader<V> loader) throws IOException {
        V value = find(file);
        if (value == null) {
            value = loader.load();
            keep(file, value);
        }
        return value;
    }

    private synchronized @Nullable V find(String file) {
        return values.get(file);
    }

    private synchronized void keep(String file, V value) {
        if (values.putIfAbsent(file, value) == null) {
            held += BYTES_OF_AN_ENTRY + size.applyAsLong(value);
        }
        for (Iterator<V> oldest = values.values().iterator(); held > BYTES; oldest.remove()) {
            held -= BYTES_OF_AN_ENTRY + size.applyAsLong(oldest.next());
        }
    }
}
