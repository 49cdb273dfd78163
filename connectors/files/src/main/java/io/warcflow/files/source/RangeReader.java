package io.warcflow.files.source;

import io.warcflow.files.Counts;
import io.warcflow.files.Outcome;
import io.warcflow.files.input.Opener;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;
import org.jspecify.annotations.Nullable;

/**
 * Reads ranges in the task's own thread, one outcome for each poll. Flink's fetcher thread would need a copy of every
 * record and a hand-over; this way a record is decoded, processed and written while it is in the core's cache.
 */
final class RangeReader<T, O> implements SourceReader<O, Range> {
    private static final CompletableFuture<Void> AVAILABLE = CompletableFuture.completedFuture(null);

    private final SourceReaderContext context;
    private final RangeFormat<T> format;
    private final Emitter<T, O> emitter;
    private final RangeFormat.Session<T> session;
    private final Opener opener;
    private final Deque<Range> assigned = new ArrayDeque<>();
    private CompletableFuture<Void> available = AVAILABLE;
    private @Nullable RangeReading<T> reading;
    private boolean requested;
    private boolean noMoreRanges;

    RangeReader(SourceReaderContext context, RangeFormat<T> format, Emitter<T, O> emitter, Opener opener) {
        this.opener = opener;
        this.context = context;
        this.format = format;
        this.emitter = emitter;
        this.session = format.openSession();
    }

    @Override
    public void start() {}

    @Override
    public InputStatus pollNext(ReaderOutput<O> output) throws IOException {
        if (reading == null) {
            if (assigned.isEmpty()) {
                return noMoreRanges ? InputStatus.END_OF_INPUT : awaitRange();
            }
            reading = new RangeReading<>(assigned.remove(), session, opener);
        }
        if (!reading.advance(outcome -> emit(outcome, output))) {
            reading.close();
            reading = null;
        }
        return InputStatus.MORE_AVAILABLE;
    }

    private InputStatus awaitRange() {
        if (!requested) {
            requested = true;
            available = new CompletableFuture<>();
            context.sendSplitRequest();
        }
        return InputStatus.NOTHING_AVAILABLE;
    }

    private void emit(Outcome<T> outcome, ReaderOutput<O> output) throws IOException {
        OptionalLong timestamp = OptionalLong.empty();
        if (outcome instanceof Outcome.Value<T> value) {
            context.metricGroup().getIOMetricGroup().getNumRecordsInCounter().inc();
            timestamp = format.timestamp(value.value());
        } else if (outcome instanceof Outcome.Rejected) {
            context.metricGroup().getNumRecordsInErrorsCounter().inc();
        } else if (outcome instanceof Outcome.Counted<T> counted
                && counted.name().equals(Counts.BYTES)) {
            context.metricGroup().getIOMetricGroup().getNumBytesInCounter().inc(counted.amount());
        }
        O element = emitter.element(outcome);
        if (element != null && timestamp.isPresent()) {
            output.collect(element, timestamp.getAsLong());
        } else if (element != null) {
            output.collect(element);
        }
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return available;
    }

    @Override
    public void addSplits(List<Range> ranges) {
        assigned.addAll(ranges);
        requested = false;
        available.complete(null);
    }

    @Override
    public void notifyNoMoreSplits() {
        noMoreRanges = true;
        available.complete(null);
    }

    @Override
    public List<Range> snapshotState(long checkpointId) {
        List<Range> left = new ArrayList<>();
        if (reading != null) {
            left.add(reading.snapshot());
        }
        left.addAll(assigned);
        return left;
    }

    @Override
    public void close() throws IOException {
        try (session) {
            if (reading != null) {
                reading.close();
            }
        }
    }
}
