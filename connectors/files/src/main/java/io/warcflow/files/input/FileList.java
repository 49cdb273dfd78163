package io.warcflow.files.input;

import io.warcflow.files.types.Wire;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a job, in the order in which they are handed out. Immutable.
 *
 * <p>It travels compressed, in the job graph and in checkpoints: 100,000 names of one crawl take about 1 MB. Readers
 * never unpack it.
 */
public final class FileList implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] packed;
    private final TreeMap<String, Long> passedOver;
    private transient volatile @Nullable List<InputFile> files;

    private FileList(byte[] packed, Map<String, Long> passedOver) {
        this.packed = packed;
        this.passedOver = new TreeMap<>(passedOver);
    }

    /** These files, in this order. */
    public static FileList of(List<InputFile> files) {
        return of(files, Map.of());
    }

    static FileList of(List<InputFile> files, Map<String, Long> passedOver) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes)))) {
            out.writeInt(InputFile.WIRE.version());
            InputFile.WIRE.writeList(files, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        FileList list = new FileList(bytes.toByteArray(), passedOver);
        list.files = List.copyOf(files);
        return list;
    }

    public List<InputFile> files() {
        List<InputFile> unpacked = files;
        if (unpacked == null) {
            try (DataInputStream in = new DataInputStream(
                    new BufferedInputStream(new InflaterInputStream(new ByteArrayInputStream(packed))))) {
                int version = in.readInt();
                InputFile.WIRE.requireReadable(version);
                unpacked = InputFile.WIRE.readList(in, version);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            files = unpacked;
        }
        return unpacked;
    }

    /** How many files in folders were left out, by reason. */
    public SortedMap<String, Long> passedOver() {
        return Collections.unmodifiableSortedMap(passedOver);
    }

    /** The size of all files together, if each one's is known. */
    public OptionalLong bytes() {
        return files().stream().allMatch(InputFile::hasSize)
                ? OptionalLong.of(files().stream().mapToLong(InputFile::size).sum())
                : OptionalLong.empty();
    }

    /** The first files of this list. */
    public FileList first(int count) {
        return of(files().subList(0, count), passedOver);
    }

    /** This list, followed by those of the other's files that it lacks. */
    public FileList followedBy(FileList other) {
        Set<String> known = files().stream().map(InputFile::name).collect(Collectors.toSet());
        List<InputFile> all = new ArrayList<>(files());
        other.files().stream().filter(file -> !known.contains(file.name())).forEach(all::add);
        return all.size() == files().size() ? this : of(all);
    }

    public void write(DataOutput out) throws IOException {
        Wire.writeBytes(packed, out);
    }

    public static FileList read(DataInput in) throws IOException {
        return new FileList(Wire.readBytes(in), Map.of());
    }
}
