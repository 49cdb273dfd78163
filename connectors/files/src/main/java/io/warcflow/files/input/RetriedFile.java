package io.warcflow.files.input;

import io.warcflow.files.PermanentException;
import io.warcflow.files.input.Retries.Fault;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLException;
import org.apache.flink.core.fs.UnsupportedFileSystemSchemeException;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** A file of a remote file system that is opened again after a failure, provided that it is still the same. */
final class RetriedFile implements OpenFile {
    /** The buckets and hosts that this process has read from. */
    private static final Set<String> ANSWERED = ConcurrentHashMap.newKeySet();

    private final Opener opener;
    private final Retries retries;
    private final String place;
    private InputFile file;
    private @Nullable OpenFile open;

    private RetriedFile(InputFile file, Opener opener, Remote remote) {
        this.file = file;
        this.opener = opener;
        this.retries = new Retries(file.name(), remote);
        this.place = file.name().replaceFirst("(?s)(://[^/]*).*", "$1");
    }

    static OpenFile open(InputFile file, Opener opener, Remote remote) throws IOException {
        RetriedFile retried = new RetriedFile(file, opener, remote);
        while (true) {
            try {
                retried.opened();
                return retried;
            } catch (IOException e) {
                retried.recover(e, 0);
            }
        }
    }

    private OpenFile opened() throws IOException {
        if (open == null) {
            open = opener.open(file);
            file = open.file();
            ANSWERED.add(place);
        }
        return open;
    }

    @Override
    public InputFile file() {
        return file;
    }

    @Override
    public long size() {
        return file.size();
    }

    @Override
    public int read(long position, byte[] into, int offset, int length) throws IOException {
        while (true) {
            try {
                int count = opened().read(position, into, offset, length);
                retries.progressed();
                return count;
            } catch (IOException e) {
                recover(e, position);
            }
        }
    }

    private void recover(IOException failure, long position) throws IOException {
        close();
        if (failure instanceof FileNotFoundException || failure instanceof PermanentException) {
            throw failure;
        }
        if (Thread.currentThread().isInterrupted() || has(failure, InterruptedException.class)) {
            throw Retries.interrupted(file.name());
        }
        // Hadoop's S3 client compares ETags, and so sees a change that the time in whole seconds may hide.
        if (failure.getClass().getSimpleName().equals("RemoteFileChangedException")) {
            throw file.changed("it was written again");
        }
        String what = failure.toString().lines().findFirst().orElse("");
        boolean unreachable = has(failure, UnknownHostException.class)
                || has(failure, ConnectException.class)
                || has(failure, SSLException.class);
        if (has(failure, AccessDeniedException.class)
                || has(failure, UnsupportedFileSystemSchemeException.class)
                || (unreachable && !ANSWERED.contains(place))) {
            throw new PermanentException(file.name() + " cannot be read: " + what, failure);
        }
        retries.pauseAfter(new Fault(what), position);
    }

    private static boolean has(Throwable failure, Class<? extends Throwable> cause) {
        return ExceptionUtils.findThrowable(failure, cause).isPresent();
    }

    /** Closing may drain a broken connection, whose failure then says nothing about the bytes that were read. */
    @Override
    public void close() {
        if (open != null) {
            IOUtils.closeQuietly(open);
            open = null;
        }
    }
}
