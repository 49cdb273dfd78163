package io.warcflow.files.source;

import static io.warcflow.files.source.RangeFormat.END_OF_FILE;

import io.warcflow.files.input.InputFile;
import io.warcflow.files.input.OpenFile;
import io.warcflow.files.input.Remote;
import io.warcflow.files.source.RangeFormat.Cutting;
import java.io.FileNotFoundException;
import java.io.IOException;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Cuts each file of a stream into ranges, one for each step. They are dealt out in turn and not on request, so unlike
 * {@link RangeCutter}'s they are of one size.
 */
final class CuttingWorker<T> extends RangeWorker<T, InputFile, Range> {
    private static final long serialVersionUID = 1;

    private final SplitSizes sizes;

    CuttingWorker(RangeFormat<T> format, SplitSizes sizes, Remote remote) {
        super(format, remote);
        this.sizes = sizes;
    }

    @Override
    public Range workFor(InputFile file) {
        return new Range(file, 0, END_OF_FILE);
    }

    @Override
    public Steps<Range> begin(Range uncut, int subtasks, Output<StreamRecord<Range>> output) {
        return new Cuts(uncut, subtasks, output);
    }

    private final class Cuts implements Steps<Range> {
        private final int readers;
        private final Output<StreamRecord<Range>> output;
        // Both are read by the thread that reports metrics.
        private volatile InputFile file;
        private volatile long start;
        private @Nullable OpenFile open;
        private Cutting cutting = Cutting.NEVER;

        Cuts(Range uncut, int readers, Output<StreamRecord<Range>> output) {
            this.file = uncut.file();
            this.start = uncut.offset();
            this.readers = readers;
            this.output = output;
        }

        @Override
        public boolean advance() throws IOException {
            long end;
            try {
                end = nextEnd();
            } catch (FileNotFoundException e) {
                // The reader of the range makes the reject.
                end = END_OF_FILE;
            }
            output.collect(new StreamRecord<>(new Range(file, start, end)));
            start = end;
            return end != END_OF_FILE;
        }

        private long nextEnd() throws IOException {
            if (file.hasSize() && fitsOneRange()) {
                return END_OF_FILE;
            }
            if (open == null) {
                open = openFile(file);
                file = open.file();
                if (!open.seeks() || !file.hasSize() || fitsOneRange()) {
                    return END_OF_FILE;
                }
                cutting = session().cutting(open);
            }
            long end = switch (cutting) {
                case NEVER -> END_OF_FILE;
                case ANYWHERE -> start + rangeSize();
                case BY_WALKING -> session().walk(open, start, start + rangeSize());
            };
            return end < file.size() ? end : END_OF_FILE;
        }

        private long rangeSize() {
            return Math.max(sizes.smallest(), Math.min(sizes.largest(), file.size() / readers));
        }

        private boolean fitsOneRange() {
            return file.size() - start - rangeSize() < sizes.smallest();
        }

        @Override
        public Range rest() {
            return new Range(file, start, END_OF_FILE);
        }

        @Override
        public long bytesLeft() {
            return file.hasSize() ? Math.max(file.size() - start, 0) : 0;
        }

        @Override
        public void close() throws IOException {
            if (open != null) {
                open.close();
            }
        }
    }
}
