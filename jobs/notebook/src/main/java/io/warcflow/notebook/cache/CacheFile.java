package io.warcflow.notebook.cache;

import io.warcflow.files.PermanentException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * The format of a cached file: a version, then blocks of a length, a CRC-32C and that many bytes, then a length of 0.
 * In a block, each value is a flag, a timestamp if the flag is set, and what the stream's serializer writes.
 */
final class CacheFile {
    static final int VERSION = 1;

    private CacheFile() {}

    static DataOutputStream create(Path file) throws IOException {
        DataOutputStream out = new DataOutputStream(
                new BufferedOutputStream(file.getFileSystem().create(file, FileSystem.WriteMode.NO_OVERWRITE)));
        out.writeInt(VERSION);
        return out;
    }

    static void write(DataOutputStream out, DataOutputSerializer block) throws IOException {
        out.writeInt(block.length());
        out.writeInt(checksum(block.getSharedBuffer(), block.length()));
        out.write(block.getSharedBuffer(), 0, block.length());
    }

    static void end(DataOutputStream out) throws IOException {
        out.writeInt(0);
        out.close();
    }

    interface Blocks {
        void accept(DataInputDeserializer block) throws IOException;
    }

    static void read(Path file, Blocks blocks) throws IOException {
        try (var in =
                new DataInputStream(new BufferedInputStream(file.getFileSystem().open(file)))) {
            require(number(in, file) == VERSION, file);
            for (int length = number(in, file); length != 0; length = number(in, file)) {
                int checksum = number(in, file);
                require(length > 0, file);
                byte[] block = in.readNBytes(length);
                require(block.length == length && checksum(block, length) == checksum, file);
                blocks.accept(new DataInputDeserializer(block));
            }
        }
    }

    private static int number(InputStream in, Path file) throws IOException {
        byte[] bytes = in.readNBytes(Integer.BYTES);
        require(bytes.length == Integer.BYTES, file);
        return ByteBuffer.wrap(bytes).getInt();
    }

    private static void require(boolean intact, Path file) throws PermanentException {
        if (!intact) {
            throw new PermanentException("The cached file " + file + " is damaged; invalidate its stream.");
        }
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
