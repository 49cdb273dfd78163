package io.warcflow.examples.flights.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Splits the text of one row into fields. Each row is parsed by itself, so that a bad one cannot spoil the next. */
final class Dialect {
    /** What a row's text turned out to be. */
    sealed interface Parsed {
        record Fields(List<String> values) implements Parsed {}

        /** It ends within quotes, so the next line may belong to it. */
        record Open() implements Parsed {}

        record Malformed(String what) implements Parsed {}
    }

    private final CsvReader.CsvReaderBuilder strict;
    private final CsvReader.CsvReaderBuilder padded;

    Dialect(char separator) {
        strict = builder(separator);
        // This parser is several times slower, so it gets only the rows that need it.
        padded = builder(separator).trimWhitespacesAroundQuotes(true);
    }

    private static CsvReader.CsvReaderBuilder builder(char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .skipEmptyLines(false)
                .allowExtraFields(true)
                .allowMissingFields(true);
    }

    Parsed parse(String text) {
        try {
            if (!text.isEmpty() && text.indexOf('"') < 0 && text.indexOf('\r') < 0) {
                return new Parsed.Fields(Arrays.asList(strict.ofSingleCsvRecord(StringArrayHandler.of(), text)));
            }
            boolean hasSpacedQuote = text.contains(" \"") || text.contains("\" ");
            // The parser lets the end of its input close a quote, so only a further row shows that this one ended.
            Iterator<String[]> rows = (hasSpacedQuote ? padded : strict)
                    .build(StringArrayHandler.of(), text + "\n.")
                    .iterator();
            String[] fields = rows.next();
            if (!rows.hasNext()) {
                return new Parsed.Open();
            }
            rows.next();
            return rows.hasNext()
                    ? new Parsed.Malformed("the row holds a CR outside quotes; use one kind of line end.")
                    : new Parsed.Fields(Arrays.asList(fields));
        } catch (CsvParseException e) {
            return new Parsed.Malformed(
                    "the row is not valid CSV (" + (e.getCause() == null ? e : e.getCause()).getMessage() + ").");
        }
    }
}
