package io.warcflow.files.source;

import io.warcflow.files.Outcome;
import io.warcflow.files.RejectHandler;
import io.warcflow.files.input.FileFilter;
import io.warcflow.files.input.FileList;
import io.warcflow.files.input.Inputs;
import io.warcflow.files.types.ValueType;
import io.warcflow.files.types.VersionedSerializer;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/**
 * A bounded source over a list of files, which it reads in byte ranges on all subtasks.
 *
 * <p>A job that is restored goes on with the files that it began with, and then reads those that match only now.
 *
 * @param <O> the format's values, or their {@link Outcome}s
 */
public final class RangeSource<O> implements Source<O, Range, EnumeratorState>, ResultTypeQueryable<O> {
    private static final long serialVersionUID = 1;

    private record Reading<T, O>(RangeFormat<T> format, Emitter<T, O> emitter) implements Serializable {
        SourceReader<O, Range> reader(SourceReaderContext context, FileList files) {
            return new RangeReader<>(context, format, emitter, files);
        }
    }

    private final FileList files;
    private final SplitSizes sizes;
    private final Reading<?, O> reading;
    private final TypeInformation<O> type;

    /** Known only in the process that built the source. */
    private transient @Nullable Listing listing;

    /** What the inputs matched when the source was built, and the way to ask again. */
    record Listing(FileList matched, Inputs inputs, FileFilter filter) {}

    private RangeSource(FileList files, SplitSizes sizes, Reading<?, O> reading, TypeInformation<O> type) {
        this.files = files;
        this.sizes = sizes;
        this.reading = reading;
        this.type = type;
    }

    /** A source of a format's values. Rejects go to the handler only. */
    public static <T> RangeSource<T> ofValues(
            FileList files, SplitSizes sizes, RangeFormat<T> format, TypeInformation<T> type, RejectHandler onReject) {
        return new RangeSource<>(files, sizes, new Reading<>(format, Emitter.values(onReject)), type);
    }

    /** A source of values, skips, rejects and counts, for a job that accounts for every record. */
    public static <T> RangeSource<Outcome<T>> ofOutcomes(
            FileList files, SplitSizes sizes, RangeFormat<T> format, TypeInformation<T> type, RejectHandler onReject) {
        return new RangeSource<>(
                files, sizes, new Reading<>(format, Emitter.outcomes(onReject)), ValueType.outcomesOf(type));
    }

    public FileList files() {
        return files;
    }

    RangeSource<O> listedAs(Listing origin) {
        listing = origin;
        return this;
    }

    /** Lists the inputs again, and tells whether a file has come, gone or changed since a builder made this source. */
    public boolean isOutdated() throws IOException {
        return listing != null
                && !Set.copyOf(listing.inputs.match(listing.filter).files())
                        .equals(Set.copyOf(listing.matched.files()));
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public SourceReader<O, Range> createReader(SourceReaderContext context) {
        return reading.reader(context, files);
    }

    @Override
    public SplitEnumerator<Range, EnumeratorState> createEnumerator(SplitEnumeratorContext<Range> context) {
        EnumeratorState start = new EnumeratorState(files, RangeCutter.Cursor.atFile(0), List.of());
        return new RangeEnumerator(context, start, sizes, reading.format());
    }

    @Override
    public SplitEnumerator<Range, EnumeratorState> restoreEnumerator(
            SplitEnumeratorContext<Range> context, EnumeratorState state) {
        EnumeratorState resumed = new EnumeratorState(state.files.followedBy(files), state.cursor, state.ready);
        return new RangeEnumerator(context, resumed, sizes, reading.format());
    }

    @Override
    public SimpleVersionedSerializer<Range> getSplitSerializer() {
        return new VersionedSerializer<>(Range.WIRE);
    }

    @Override
    public SimpleVersionedSerializer<EnumeratorState> getEnumeratorCheckpointSerializer() {
        return new VersionedSerializer<>(EnumeratorState.WIRE);
    }

    @Override
    public TypeInformation<O> getProducedType() {
        return type;
    }
}
