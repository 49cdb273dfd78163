package io.warcflow.files.output;

import static java.util.Objects.requireNonNull;

import io.warcflow.files.PermanentException;
import io.warcflow.files.metrics.SendMetrics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.operators.ProcessingTimeService;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.connector.file.sink.FileSinkCommittable;
import org.apache.flink.connector.file.sink.writer.DefaultFileWriterBucketFactory;
import org.apache.flink.connector.file.sink.writer.FileWriter;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.RecoverableWriter;
import org.apache.flink.core.io.SimpleVersionedSerialization;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.streaming.api.functions.sink.filesystem.BucketWriter;
import org.apache.flink.streaming.api.functions.sink.filesystem.BulkBucketWriter;
import org.apache.flink.streaming.api.functions.sink.filesystem.InProgressFileWriter.PendingFileRecoverable;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.OnCheckpointRollingPolicy;
import org.jspecify.annotations.Nullable;

/** Staging and committing with FileSink's own parts. Flink marks those internal, so only this class names them. */
final class Staging {
    private final RecoverableWriter files;
    private final BucketWriter<Object, String> committer;

    Staging(Path folder) throws IOException {
        this.files = folder.getFileSystem().createRecoverableWriter();
        this.committer = new BulkBucketWriter<>(files, stream -> {
            throw new IllegalStateException("This bucket writer only commits.");
        });
    }

    /** FileSink's writer. It closes its file at every checkpoint, so it has no state to restore. */
    <T> Parts<T> parts(
            Path folder, String prefix, FileFormat<T> format, SendMetrics metrics, ProcessingTimeService time)
            throws IOException {
        return new Parts<>(
                metrics,
                new FileWriter<>(
                        folder,
                        // It would count into the operator's numRecordsOut, and tell no bytes.
                        UnregisteredMetricsGroup.createSinkWriterMetricGroup(),
                        new BasePathBucketAssigner<>(),
                        new DefaultFileWriterBucketFactory<>(),
                        new BulkBucketWriter<>(files, format.writers()),
                        OnCheckpointRollingPolicy.build(),
                        new OutputFileConfig(prefix, format.suffix()),
                        time,
                        Long.MAX_VALUE));
    }

    /** Stages a file under an exact name, all at once. */
    StagedFile whole(Path path, NamedFiles.Content content) throws IOException {
        BulkWriter.Factory<NamedFiles.Content> writers = stream -> new BulkWriter<>() {
            @Override
            public void addElement(NamedFiles.Content all) throws IOException {
                all.writeTo(stream);
            }

            @Override
            public void flush() {}

            @Override
            public void finish() {}
        };
        var file = new BulkBucketWriter<NamedFiles.Content, String>(files, writers).openNewInProgressFile("", path, 0);
        try {
            file.write(content, 0);
            return staged(file.closeForCommit());
        } catch (IOException | RuntimeException e) {
            file.dispose();
            throw e;
        }
    }

    /** Makes a file visible. Doing it again changes nothing. */
    void commit(StagedFile file) throws IOException {
        committer
                .recoverPendingFile(SimpleVersionedSerialization.readVersionAndDeSerialize(handles(), file.handle()))
                .commitAfterRecovery();
        // The local committer reports success when the staged file is gone.
        Path path = new Path(file.path());
        if (!path.getFileSystem().exists(path)) {
            throw new PermanentException("The staged file for " + file.path()
                    + " was removed before it could be committed; start again with a new output folder.");
        }
    }

    private StagedFile staged(PendingFileRecoverable pending) throws IOException {
        return new StagedFile(
                requireNonNull(pending.getPath()).toString(),
                SimpleVersionedSerialization.writeVersionAndSerialize(handles(), pending),
                false);
    }

    private SimpleVersionedSerializer<PendingFileRecoverable> handles() {
        return committer.getProperties().getPendingFileRecoverableSerializer();
    }

    /** Files named {@code part-*}, of which one is open at a time. */
    final class Parts<T> implements AutoCloseable {
        private final SendMetrics metrics;
        private final FileWriter<T> writer;

        private Parts(SendMetrics metrics, FileWriter<T> writer) {
            this.metrics = metrics;
            this.writer = writer;
        }

        void write(T value) throws IOException, InterruptedException {
            writer.write(value, NoTime.INSTANCE);
            metrics.records().inc();
        }

        /** Closes the open file, if there is one. */
        List<StagedFile> stage() throws IOException {
            List<StagedFile> staged = new ArrayList<>();
            for (FileSinkCommittable committable : writer.prepareCommit()) {
                PendingFileRecoverable file = requireNonNull(committable.getPendingFile());
                staged.add(staged(file));
                metrics.bytes().inc(file.getSize());
            }
            return staged;
        }

        @Override
        public void close() {
            writer.close();
        }
    }

    private enum NoTime implements SinkWriter.Context {
        INSTANCE;

        @Override
        public long currentWatermark() {
            return Long.MIN_VALUE;
        }

        @Override
        public @Nullable Long timestamp() {
            return null;
        }
    }
}
