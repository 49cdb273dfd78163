package io.warcflow.shards;

import io.warcflow.files.output.NamedFiles;
import io.warcflow.files.output.OutputFolder;
import io.warcflow.files.output.StagedFile;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.Map;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Holds each shard's records in state, and streams them into its file when it closes. No file is open between two
 * elements, so none is across a checkpoint.
 */
final class ShardWriter<T> extends AbstractStreamOperator<WrittenShard>
        implements OneInputStreamOperator<Piece, WrittenShard> {
    private static final long serialVersionUID = 1;

    private final OutputFolder folder;
    private final FileForm<T> form;
    private final Layout layout;

    /** A map, because RocksDB reads a list into memory all at once. */
    private transient MapState<Long, Chunk> chunks;

    private transient NamedFiles files;

    ShardWriter(OutputFolder folder, FileForm<T> form, Layout layout) {
        this.folder = folder;
        this.form = form;
        this.layout = layout;
    }

    @Override
    public void open() throws Exception {
        super.open();
        chunks = getKeyedStateStore().getMapState(new MapStateDescriptor<>("chunks", Types.LONG, Chunk.TYPE));
        files = new NamedFiles(folder);
    }

    @Override
    public void processElement(StreamRecord<Piece> element) throws Exception {
        if (element.getValue() instanceof Piece.Records records) {
            chunks.put(records.number(), records.chunk());
        } else if (element.getValue() instanceof Piece.Close close) {
            output.collect(new StreamRecord<>(write(close)));
        }
    }

    private WrittenShard write(Piece.Close close) throws Exception {
        ShardId id = close.shard();
        String name = layout.naming()
                .name(new ShardFile(
                        id.key(),
                        layout.window(id.windowStart()),
                        id.pane(),
                        id.shard(),
                        close.shards(),
                        layout.compression(),
                        NamedFiles.hostName(),
                        Thread.currentThread().getName()));
        FileNames.requireInside(name);
        Iterator<Map.Entry<Long, Chunk>> held = chunks.iterator();
        Measured measured = new Measured();
        StagedFile staged = files.stage(name, file -> {
            measured.file = file;
            FileForm.Filling filling = form.open(measured);
            while (held.hasNext()) {
                Chunk chunk = held.next().getValue();
                filling.add(chunk.bytes(), chunk.records());
                measured.records += chunk.records();
                held.remove();
            }
            filling.finish();
        });
        // The heap backend would keep the empty map.
        chunks.clear();
        Manifest.Entry entry = new Manifest.Entry(
                name, id.key(), measured.records, measured.bytes, HexFormat.of().formatHex(measured.sha256.digest()));
        return new WrittenShard(
                new WrittenShard.Listing(id.windowStart(), id.pane(), entry), close.filesInPane(), staged);
    }

    /** Takes a file's size and digest on its way out. */
    private static final class Measured extends FSDataOutputStream {
        private final MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
        private OutputStream file = OutputStream.nullOutputStream();
        private long bytes;
        private long records;

        Measured() throws NoSuchAlgorithmException {}

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] from, int offset, int length) throws IOException {
            file.write(from, offset, length);
            sha256.update(from, offset, length);
            bytes += length;
        }

        @Override
        public long getPos() {
            return bytes;
        }

        // The file is flushed, synced and closed when it is staged.

        @Override
        public void flush() {}

        @Override
        public void sync() {}

        @Override
        public void close() {}
    }
}
