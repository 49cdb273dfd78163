package io.warcflow.files.source;

import io.warcflow.files.input.InputFile;
import io.warcflow.files.input.OpenFile;
import io.warcflow.files.input.Opener;
import io.warcflow.files.source.RangeFormat.Cutting;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Cuts the next ranges from a list of files. It may read files to do so, and changes no state of the enumerator: the
 * cursor goes in and a new one comes out, so a checkpoint can be taken while it works.
 */
final class RangeCutter implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(RangeCutter.class);

    /** Small files are handed out in batches, so that a reader does not wait for an answer after each. */
    private static final int LARGEST_BATCH = 64;

    /**
     * The first byte that is not yet in a range.
     *
     * @param begun the file at {@code index} as it was found, once it is partly handed out
     */
    record Cursor(int index, long offset, @Nullable InputFile begun) {
        static Cursor atFile(int index) {
            return new Cursor(index, 0, null);
        }
    }

    record Cut(List<Range> ranges, Cursor next) {}

    private final List<InputFile> files;
    private final SplitSizes sizes;
    private final RangeFormat.Session<?> session;
    private final Opener opener;

    /** For each index, the known sizes of the files from there on. */
    private final long[] bytesFrom;

    /** The thread that may be waiting for storage, which {@link #close} does not sit out. */
    private volatile @Nullable Thread waiting;

    private int probed = -1;
    private Cutting cutting = Cutting.NEVER;

    RangeCutter(List<InputFile> files, SplitSizes sizes, RangeFormat<?> format, Opener opener) {
        this.opener = opener;
        this.files = files;
        this.sizes = sizes;
        this.session = format.openSession();
        this.bytesFrom = new long[files.size() + 1];
        for (int index = files.size() - 1; index >= 0; index--) {
            bytesFrom[index] = bytesFrom[index + 1] + Math.max(files.get(index).size(), 0);
        }
    }

    boolean isDone(Cursor cursor) {
        return cursor.index() >= files.size();
    }

    long bytesLeft(Cursor cursor) {
        return Math.max(bytesFrom[cursor.index()] - cursor.offset(), 0);
    }

    /** As {@link #bytesLeft}, but with the size of a file that was learnt in cutting it. */
    long bytesUncut(Cursor cursor) {
        InputFile begun = cursor.begun();
        return begun == null ? bytesLeft(cursor) : begun.size() - cursor.offset() + bytesFrom[cursor.index() + 1];
    }

    synchronized Cut cut(Cursor cursor, int readers) throws IOException {
        InputFile file = Objects.requireNonNullElse(cursor.begun(), files.get(cursor.index()));
        if (cursor.offset() == 0 && file.hasSize() && file.size() < sizes.smallest()) {
            return batch(cursor.index());
        }
        // While whole files keep every reader busy, nobody waits for the size of one.
        if (file.hasSize() ? fitsOneRange(file, cursor, readers) : files.size() - cursor.index() > 2 * readers) {
            return rest(file, cursor);
        }
        if (probed == cursor.index() && cutting == Cutting.ANYWHERE && cursor.begun() != null) {
            return upTo(cursor.offset() + rangeSize(file, cursor, readers), file, cursor);
        }
        waiting = Thread.currentThread();
        try (OpenFile open = opener.open(file)) {
            return cutOpenFile(open, cursor, readers);
        } catch (FileNotFoundException e) {
            LOG.debug("{} is missing; its reader will report that.", file.name());
            return rest(file, cursor);
        } finally {
            waiting = null;
        }
    }

    private Cut cutOpenFile(OpenFile open, Cursor cursor, int readers) throws IOException {
        InputFile file = open.file();
        if (!open.seeks() || !file.hasSize() || fitsOneRange(file, cursor, readers)) {
            return rest(file, cursor);
        }
        if (probed != cursor.index()) {
            cutting = session.cutting(open);
            probed = cursor.index();
        }
        long target = cursor.offset() + rangeSize(file, cursor, readers);
        return switch (cutting) {
            case NEVER -> rest(file, cursor);
            case ANYWHERE -> upTo(target, file, cursor);
            // One thread walks for the whole job, so it walks only files that are a real share of the work left.
            case BY_WALKING ->
                cursor.offset() == 0 && bytesLeft(cursor) / (4L * readers) > file.size()
                        ? rest(file, cursor)
                        : upTo(session.walk(open, cursor.offset(), target), file, cursor);
        };
    }

    private long rangeSize(InputFile file, Cursor cursor, int readers) {
        return sizes.next(Math.max(bytesLeft(cursor), file.size() - cursor.offset()), readers);
    }

    private boolean fitsOneRange(InputFile file, Cursor cursor, int readers) {
        return file.size() - cursor.offset() - sizes.smallest() < rangeSize(file, cursor, readers);
    }

    private Cut batch(int first) {
        List<Range> ranges = new ArrayList<>();
        int index = first;
        while (index < files.size()
                && files.get(index).hasSize()
                && ranges.size() < LARGEST_BATCH
                && bytesFrom[first] - bytesFrom[index + 1] < sizes.smallest()) {
            ranges.add(new Range(files.get(index++), 0, RangeFormat.END_OF_FILE));
        }
        return new Cut(ranges, Cursor.atFile(index));
    }

    private static Cut rest(InputFile file, Cursor cursor) {
        return new Cut(
                List.of(new Range(file, cursor.offset(), RangeFormat.END_OF_FILE)), Cursor.atFile(cursor.index() + 1));
    }

    private static Cut upTo(long end, InputFile file, Cursor cursor) {
        return end >= file.size()
                ? rest(file, cursor)
                : new Cut(List.of(new Range(file, cursor.offset(), end)), new Cursor(cursor.index(), end, file));
    }

    @Override
    public void close() throws IOException {
        Thread worker = waiting;
        if (worker != null) {
            worker.interrupt();
        }
        synchronized (this) {
            session.close();
        }
    }
}
