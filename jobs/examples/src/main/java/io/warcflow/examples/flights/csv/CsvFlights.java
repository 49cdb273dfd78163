package io.warcflow.examples.flights.csv;

import io.warcflow.examples.flights.Flight;
import io.warcflow.files.PermanentException;
import io.warcflow.files.UsageException;
import io.warcflow.files.input.FileFilter;
import io.warcflow.files.input.FileList;
import io.warcflow.files.input.InputFile;
import io.warcflow.files.input.Inputs;
import io.warcflow.files.input.OpenFile;
import io.warcflow.files.lines.LineSource;
import io.warcflow.files.source.RangeFormat;
import io.warcflow.files.source.RangeSourceBuilder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * Builds a source of the flights in CSV files, by their columns {@code date}, {@code airline} and
 * {@code arrival_delay}. Each file has its own header and separator, and may be compressed.
 *
 * <pre>{@code
 * env.fromSource(CsvFlights.in("flights/").buildOutcomes(), WatermarkStrategy.noWatermarks(), "flights");
 * }</pre>
 */
public final class CsvFlights extends RangeSourceBuilder<Flight, CsvFlights> {
    private static final int FILES_CHECKED_FIRST = 20;

    /** What Spark and Hadoop leave beside an export. */
    private static final Pattern BOOKKEEPING = Pattern.compile("/_(temporary/|SUCCESS$|(started|committed)_[0-9]+$)");

    private final LineSource.Builder text;
    private @Nullable String datePattern;

    private CsvFlights(Inputs inputs, LineSource.Builder text) {
        super(inputs);
        this.text = text;
    }

    /** Files, folders and globs, in UTF-8 or with a byte-order mark. */
    public static CsvFlights in(String... inputs) {
        return in(Inputs.of(inputs), LineSource::builder);
    }

    /** As {@link #in(String...)}, with a line source's encoding and line limit. */
    public static CsvFlights in(Inputs inputs, Function<Inputs, LineSource.Builder> text) {
        return new CsvFlights(inputs, text.apply(inputs));
    }

    /** A pattern of {@link DateTimeFormatter}, such as {@code d/M/yyyy}. Without one, 01/02/2013 is rejected. */
    public CsvFlights dateFormat(@Nullable String pattern) {
        datePattern = pattern;
        return this;
    }

    /**
     * Reads the headers of the first few files here and now, so that a wrong input is refused before a job starts.
     *
     * @throws UsageException if one lacks a column
     */
    public void checkHeaders(FileList files) throws IOException {
        try (RangeFormat.Session<Flight> session = format().openSession()) {
            for (InputFile file :
                    files.files().subList(0, Math.min(files.files().size(), FILES_CHECKED_FIRST))) {
                try (OpenFile open = files.open(file)) {
                    session.read(file.name(), open, 0, RangeFormat.END_OF_FILE, null);
                } catch (FileNotFoundException missing) {
                    // The job rejects it.
                } catch (PermanentException e) {
                    if (e.getCause() instanceof UsageException wrongFile) {
                        throw wrongFile;
                    }
                    throw e;
                }
            }
        }
    }

    @Override
    public RangeFormat<Flight> format() {
        if (datePattern != null) {
            Dates.check(datePattern);
        }
        return new FlightFormat(text.format(), datePattern);
    }

    @Override
    protected TypeInformation<Flight> type() {
        return Flight.TYPE;
    }

    @Override
    protected FileFilter fileFilter() {
        return file -> BOOKKEEPING.matcher(file.name()).find() ? Optional.of("bookkeeping") : Optional.empty();
    }

    @Override
    protected CsvFlights self() {
        return this;
    }
}
