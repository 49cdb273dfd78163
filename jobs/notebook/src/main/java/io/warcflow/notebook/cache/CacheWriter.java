package io.warcflow.notebook.cache;

import static java.util.Objects.requireNonNull;

import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Locale;
import java.util.UUID;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes a subtask's values and reports the files. A cache that cannot be written costs the look nothing else. */
final class CacheWriter<T> extends AbstractStreamOperator<Void> implements OneInputStreamOperator<T, Void> {
    static final String DONE = "done";
    static final String PROBLEM = "problem: ";

    private static final long serialVersionUID = 1;
    private static final int BLOCK_BYTES = 64 << 10;
    /** A file is read by one subtask, so small ones spread over a larger parallelism. */
    private static final int FILE_BYTES = 16 << 20;

    private final Path folder;
    private final String accumulator;
    private final TypeSerializer<T> serializer;
    private final ArrayList<String> files = new ArrayList<>();
    private @Nullable String problem;
    private transient @Nullable DataOutputSerializer block;
    private transient @Nullable DataOutputStream file;

    CacheWriter(Path folder, String accumulator, TypeSerializer<T> serializer) {
        this.folder = folder;
        this.accumulator = accumulator;
        this.serializer = serializer;
        setChainingStrategy(ChainingStrategy.ALWAYS);
    }

    @Override
    public void open() {
        block = new DataOutputSerializer(BLOCK_BYTES);
        try {
            if (!folder.getFileSystem().exists(new Path(folder.getParent(), Cache.MARKER))) {
                problem = "the workers do not see " + folder.getParent() + "; set a cacheRoot that they share.";
            }
        } catch (IOException e) {
            giveUp(e);
        }
    }

    @Override
    public void processElement(StreamRecord<T> element) throws IOException {
        if (problem != null) {
            return;
        }
        DataOutputSerializer out = requireNonNull(block);
        out.writeBoolean(element.hasTimestamp());
        if (element.hasTimestamp()) {
            out.writeLong(element.getTimestamp());
        }
        serializer.serialize(element.getValue(), out);
        if (out.length() >= BLOCK_BYTES) {
            flush(false);
        }
    }

    private void flush(boolean last) {
        DataOutputSerializer full = requireNonNull(block);
        try {
            if (full.length() > 0) {
                if (file == null) {
                    // The random part keeps the attempts of a subtask apart.
                    int subtask = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
                    String name = String.format(Locale.ROOT, "%05d-%08d-%s", subtask, files.size(), UUID.randomUUID());
                    files.add(name);
                    file = CacheFile.create(new Path(folder, name));
                }
                CacheFile.write(file, full);
                full.clear();
            }
            if (file != null && (last || file.size() >= FILE_BYTES)) {
                CacheFile.end(file);
                file = null;
            }
        } catch (IOException e) {
            giveUp(e);
        }
    }

    private void giveUp(IOException failure) {
        LOG.warn("Cannot write to {}.", folder, failure);
        problem = "the workers cannot write to " + folder.getParent() + " ("
                + failure.toString().lines().findFirst().orElse("") + ").";
    }

    @Override
    public void finish() {
        if (problem == null) {
            flush(true);
        }
        ListAccumulator<String> report = new ListAccumulator<>();
        files.forEach(report::add);
        report.add(problem == null ? DONE : PROBLEM + problem);
        getRuntimeContext().addAccumulator(accumulator, report);
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeQuietly(file);
        super.close();
    }
}
