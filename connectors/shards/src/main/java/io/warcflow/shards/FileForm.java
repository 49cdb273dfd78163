package io.warcflow.shards;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warcflow.files.output.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.api.common.serialization.Encoder;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputViewStreamWrapper;
import org.jspecify.annotations.Nullable;

/**
 * How a record becomes bytes where it arrives, and how such bytes become a file. In between, the sink moves and stores
 * records only in batches of bytes, so that its two shuffles cost little for each record.
 */
interface FileForm<T> extends Serializable {
    /** Appends a record's bytes. */
    void pack(T record, OutputStream batch) throws IOException;

    Filling open(FSDataOutputStream file) throws IOException;

    /** A file that is being written. */
    interface Filling {
        void add(byte[] packed, int records) throws IOException;

        /** Ends the content, and leaves the file open. */
        void finish() throws IOException;
    }

    /** A row's packed form is its final one. */
    record Rows<T>(
            Encoder<T> encoder,
            Compression compression,
            @Nullable String header,
            @Nullable String footer) implements FileForm<T> {
        @Override
        public void pack(T record, OutputStream batch) throws IOException {
            encoder.encode(record, batch);
        }

        @Override
        public Filling open(FSDataOutputStream file) throws IOException {
            OutputStream out = compression.open(file);
            writeLine(header, out);
            return new Filling() {
                @Override
                public void add(byte[] packed, int records) throws IOException {
                    out.write(packed);
                }

                @Override
                public void finish() throws IOException {
                    try (out) {
                        writeLine(footer, out);
                    }
                }
            };
        }

        private static void writeLine(@Nullable String line, OutputStream out) throws IOException {
            if (line != null) {
                out.write((line + "\n").getBytes(UTF_8));
            }
        }
    }

    /** A bulk format needs the records themselves, so they are packed by their Flink serializer. */
    record Bulk<T>(BulkWriter.Factory<T> writers, TypeSerializer<T> serializer) implements FileForm<T> {
        @Override
        public void pack(T record, OutputStream batch) throws IOException {
            serializer.serialize(record, new DataOutputViewStreamWrapper(batch));
        }

        @Override
        public Filling open(FSDataOutputStream file) throws IOException {
            BulkWriter<T> writer = writers.create(file);
            return new Filling() {
                @Override
                public void add(byte[] packed, int records) throws IOException {
                    DataInputDeserializer in = new DataInputDeserializer(packed);
                    for (int i = 0; i < records; i++) {
                        writer.addElement(serializer.deserialize(in));
                    }
                }

                @Override
                public void finish() throws IOException {
                    writer.flush();
                    writer.finish();
                }
            };
        }
    }
}
