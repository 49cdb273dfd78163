package io.warcflow.files.input;

import io.warcflow.files.PermanentException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** This machine's files. Flink's own local file system is not used, because it takes a backslash for a separator. */
final class LocalStorage implements Storage {
    @Override
    public String absolute(String location) {
        return Path.of(location.replaceFirst("^file:(//)?(?=/)", ""))
                .toAbsolutePath()
                .normalize()
                .toString();
    }

    @Override
    public Optional<Entry> find(String location) throws IOException {
        Path path = Path.of(location);
        return Files.exists(path) ? Optional.of(entry(path)) : Optional.empty();
    }

    @Override
    public List<Entry> list(Entry folder) throws IOException {
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(Path.of(folder.path()))) {
            for (Path child : children) {
                entries.add(entry(child));
            }
        }
        return entries;
    }

    private static Entry entry(Path path) throws IOException {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            // A pipe or device has no size, and is refused if it is ever opened.
            InputFile file = attributes.isOther() ? InputFile.named(path.toString()) : describe(path, attributes);
            String identity = (attributes.isOther() ? path : path.toRealPath()).toString();
            return new Entry(file, attributes.isDirectory(), identity);
        } catch (FileSystemException e) {
            if (!leadsNowhere(path, e)) {
                throw e;
            }
            return new Entry(InputFile.named(path.toString()), false, path.toString());
        }
    }

    /** Whether a failure means that a file is gone, or is a link that is broken or leads back to itself. */
    private static boolean leadsNowhere(Path path, FileSystemException failure) {
        return failure instanceof NoSuchFileException
                || (!(failure instanceof AccessDeniedException) && Files.isSymbolicLink(path) && !Files.exists(path));
    }

    private static InputFile describe(Path path, BasicFileAttributes attributes) {
        return new InputFile(
                path.toString(),
                attributes.size(),
                Long.toString(attributes.lastModifiedTime().toMillis()));
    }

    private static InputFile describe(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new PermanentException(
                    path + " is not a regular file; save a pipe's content to a file, and name that.");
        }
        return describe(path, attributes);
    }

    @Override
    public OpenFile open(InputFile file) throws IOException {
        Path path = Path.of(file.name());
        try {
            InputFile found = describe(path);
            file.requireSame(found);
            return new Reading(found, FileChannel.open(path));
        } catch (AccessDeniedException e) {
            throw new PermanentException(file.name() + " cannot be read: permission denied.", e);
        } catch (FileSystemException e) {
            throw leadsNowhere(path, e) ? new FileNotFoundException(file.name()) : e;
        }
    }

    private record Reading(InputFile file, FileChannel channel) implements OpenFile {
        @Override
        public long size() {
            return file.size();
        }

        @Override
        public int read(long position, byte[] into, int offset, int length) throws IOException {
            if (position >= size()) {
                return -1;
            }
            int count;
            try {
                count = channel.read(
                        ByteBuffer.wrap(into, offset, (int) Math.min(length, size() - position)), position);
            } catch (IOException e) {
                throw new IOException(
                        String.format(Locale.ROOT, "%s at byte %,d cannot be read: %s", file.name(), position, e), e);
            }
            if (count < 0) {
                throw file.changed("it became shorter");
            }
            // Checked after each read, so that no byte of a later version is used. A file that was removed or renamed
            // is still the one that we hold open.
            try {
                file.requireSame(describe(Path.of(file.name())));
            } catch (NoSuchFileException removed) {
                return count;
            }
            return count;
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
