package io.warcflow.files.output;

import io.warcflow.files.Outcome;
import io.warcflow.files.PermanentException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * Rows that wait in a temporary file for their folder's turn. Each links to the one before it in its folder, so memory
 * holds one link for a folder and nothing for a row. They are never part of a checkpoint.
 */
final class WaitingRows<T> implements Closeable {
    private static final int BATCH = 1 << 18;

    /** Takes all rows of one folder, then those of the next. */
    interface Receiver<T> {
        void accept(String folder, T row) throws IOException;
    }

    private record Link(long offset, int length) {
        static final Link NONE = new Link(0, 0);
    }

    private final TypeSerializer<Outcome<T>> serializer;
    private final Path temporary;
    private final Map<String, Link> latest = new HashMap<>();
    private final DataOutputSerializer unwritten = new DataOutputSerializer(BATCH);
    private final FileChannel file;
    private long written;

    WaitingRows(TypeSerializer<Outcome<T>> serializer, Path temporary) throws IOException {
        this.serializer = serializer;
        this.temporary = temporary;
        // On Unix this removes the name at once, so not even a killed process leaves the file behind.
        this.file = FileChannel.open(
                Files.createTempFile(temporary, "rows", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    void add(String folder, T row) throws IOException {
        Link before = latest.getOrDefault(folder, Link.NONE);
        int start = unwritten.length();
        unwritten.writeLong(before.offset);
        unwritten.writeInt(before.length);
        serializer.serialize(Outcome.of(row), unwritten);
        latest.put(folder, new Link(written + start, unwritten.length() - start));
        if (unwritten.length() >= BATCH) {
            writeOut();
        }
    }

    private void writeOut() throws IOException {
        try {
            for (ByteBuffer bytes = unwritten.wrapAsByteBuffer(); bytes.hasRemaining(); ) {
                // Java copies through a direct buffer of the size it is given, and keeps that.
                int count = file.write(bytes.slice(bytes.position(), Math.min(bytes.remaining(), 2 * BATCH)), written);
                bytes.position(bytes.position() + count);
                written += count;
            }
        } catch (IOException e) {
            throw OutputFolder.isFullDisk(e)
                    ? new PermanentException(
                            "The disk of " + temporary + ", where rows wait for their folder, is full; make room or"
                                    + " take checkpoints more often, and run the same command again to go on.",
                            e)
                    : e;
        }
        unwritten.clear();
    }

    /** Hands over all rows, and forgets them. */
    void drain(Receiver<T> receiver) throws IOException {
        writeOut();
        for (Map.Entry<String, Link> folder : latest.entrySet()) {
            for (Link link = folder.getValue(); link.length > 0; ) {
                DataInputDeserializer in = new DataInputDeserializer(read(link));
                link = new Link(in.readLong(), in.readInt());
                receiver.accept(folder.getKey(), ((Outcome.Value<T>) serializer.deserialize(in)).value());
            }
        }
        latest.clear();
        file.truncate(0);
        written = 0;
    }

    private byte[] read(Link link) throws IOException {
        byte[] bytes = new byte[link.length];
        for (int done = 0; done < bytes.length; ) {
            int count =
                    file.read(ByteBuffer.wrap(bytes, done, Math.min(bytes.length - done, BATCH)), link.offset + done);
            if (count < 0) {
                throw new EOFException("A file of waiting rows in " + temporary + " was cut short.");
            }
            done += count;
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
