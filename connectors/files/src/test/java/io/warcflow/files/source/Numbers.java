package io.warcflow.files.source;

import io.warcflow.files.Outcome;
import io.warcflow.files.Reject;
import io.warcflow.files.io.ByteSource;
import io.warcflow.files.io.Window;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/**
 * Files of 8-byte numbers. One that ends in 3 is skipped, and one that ends in 7 is rejected. A reader idles before a
 * number that is held, and takes part in checkpoints meanwhile.
 */
public record Numbers(RangeFormat.Cutting cutting) implements RangeFormat<Long> {
    public static final Set<Long> HELD = ConcurrentHashMap.newKeySet();
    public static final Set<Long> REACHED = ConcurrentHashMap.newKeySet();
    /** Makes one idling reader fail. */
    public static final AtomicBoolean FAIL = new AtomicBoolean();

    public static Path write(Path file, long from, long to) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate((int) (8 * (to - from)));
        LongStream.range(from, to).forEach(bytes::putLong);
        return Files.write(file, bytes.array());
    }

    private static long start(long offset) {
        return (offset + 7) / 8 * 8;
    }

    @Override
    public Session<Long> openSession() {
        return new Session<>() {
            @Override
            public Cutting cutting(ByteSource file) {
                return cutting;
            }

            @Override
            public long walk(ByteSource file, long from, long target) {
                return start(target);
            }

            @Override
            public Cursor<Long> read(String name, ByteSource file, long start, long end, Position resume) {
                return new NumberCursor(name, file, resume == null ? start(start) : resume.offset(), end);
            }
        };
    }

    private static final class NumberCursor implements Cursor<Long> {
        private final String name;
        private final Window window;
        private final long end;
        private long offset;

        NumberCursor(String name, ByteSource file, long offset, long end) {
            this.name = name;
            this.window = new Window(0).over(file);
            this.offset = offset;
            this.end = end;
        }

        @Override
        public Outcome<Long> next() throws IOException {
            if (offset >= end || window.fill(offset, 8) < 8) {
                return null;
            }
            long number = ByteBuffer.wrap(window.bytes()).getLong(window.index(offset));
            if (HELD.contains(number)) {
                REACHED.add(number);
                if (FAIL.getAndSet(false)) {
                    throw new IOException("A planned failure.");
                }
                LockSupport.parkNanos(1_000_000);
                return Outcome.counted("_idle", 0);
            }
            offset += 8;
            return switch ((int) (number % 10)) {
                case 3 -> Outcome.skipped("three");
                case 7 ->
                    Outcome.rejected(
                            Reject.at(name, offset - 8, 8, "seven", "unlucky.").withId(Long.toString(number)));
                default -> Outcome.of(number);
            };
        }

        @Override
        public Position position() {
            return Position.at(offset);
        }
    }
}
