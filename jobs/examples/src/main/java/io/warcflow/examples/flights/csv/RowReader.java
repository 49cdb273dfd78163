package io.warcflow.examples.flights.csv;

import io.warcflow.examples.flights.Flight;
import io.warcflow.files.Outcome;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Makes a flight of a row, or says why not. */
final class RowReader {
    /** How R, pandas, spreadsheets and databases write that there is no value. */
    private static final Set<String> NO_VALUE = Set.of("", "NA", "N/A", "#N/A", "NAN", "NULL", "NONE", "\\N", "-");

    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++([.,]\\d*+)?|[.,]\\d++)([eE][-+]?\\d++)?");
    private static final Pattern THOUSANDS_OR_DECIMALS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");

    private final Header header;
    private final Dates dates;

    RowReader(Header header, Dates dates) {
        this.header = header;
        this.dates = dates;
    }

    Outcome<Flight> read(RowCursor.Row row) {
        if (row.parsed() instanceof Dialect.Parsed.Malformed malformed) {
            return Outcome.rejected(row.reject("bad-csv", malformed.what()));
        }
        List<String> fields = ((Dialect.Parsed.Fields) row.parsed()).values();
        if (fields.get(0).isBlank() && fields.stream().allMatch(String::isBlank)) {
            return Outcome.skipped("blank");
        }
        if (!header.fits(fields)) {
            return Outcome.rejected(row.reject(
                    "bad-csv", "the header has " + header.width() + " fields, and this row " + fields.size() + "."));
        }
        String day = trimmed(fields.get(header.date()));
        Optional<LocalDate> date = dates.parse(day);
        if (date.isEmpty()) {
            return header.isRepeatedIn(fields)
                    ? Outcome.skipped("repeated-header")
                    : Outcome.rejected(row.reject(
                            "bad-date",
                            "the date " + quoted(day, 40) + " is not valid, or its order is not certain; write it as"
                                    + " 2013-01-31, or give a --date-format such as d/M/yyyy or M/d/yyyy."));
        }
        String airline = trimmed(fields.get(header.airline()));
        if (airline.isEmpty()) {
            return Outcome.rejected(row.reject("bad-airline", "the airline is empty."));
        }
        if (airline.indexOf('\uFFFD') >= 0) {
            return Outcome.rejected(row.reject(
                    "bad-airline",
                    "the airline " + quoted(airline, 40) + " has undecodable bytes; give the file's --encoding."));
        }
        return withDelay(row, date.get(), airline, trimmed(fields.get(header.delay())));
    }

    private Outcome<Flight> withDelay(RowCursor.Row row, LocalDate date, String airline, String written) {
        if (isWholeNumber(written)) {
            return Outcome.of(new Flight(date, airline, (double) Integer.parseInt(written)));
        }
        String delay = written.replace('\u2212', '-');
        if (!NUMBER.matcher(delay).matches()) {
            return NO_VALUE.contains(delay.toUpperCase(Locale.ROOT))
                    ? Outcome.of(new Flight(date, airline, null))
                    : Outcome.rejected(row.reject(
                            "bad-delay", "the arrival delay " + quoted(written, 40) + " is not a number of minutes."));
        }
        // Where semicolons separate, a point commonly marks thousands.
        boolean doubtful = delay.indexOf(',') >= 0 || header.separator() == ';';
        if (doubtful && THOUSANDS_OR_DECIMALS.matcher(delay).matches()) {
            return Outcome.rejected(row.reject(
                    "bad-delay",
                    "the separator in the arrival delay " + quoted(written, 40)
                            + " may mark thousands or decimals; save the number without it."));
        }
        return Outcome.of(new Flight(date, airline, Double.parseDouble(delay.replace(',', '.'))));
    }

    /** Nearly all delays are, and so need no pattern. */
    private static boolean isWholeNumber(String text) {
        int first = text.startsWith("-") ? 1 : 0;
        for (int at = first; at < text.length(); at++) {
            if (text.charAt(at) < '0' || text.charAt(at) > '9') {
                return false;
            }
        }
        return text.length() > first && text.length() < 10;
    }

    /** Also of the no-break spaces that come with text from web pages. */
    private static String trimmed(String field) {
        return field.replace('\u00A0', ' ').strip();
    }

    /** A value as a message shows it. */
    static String quoted(String value, int longest) {
        return "'" + (value.length() > longest ? value.substring(0, longest) + "..." : value) + "'";
    }
}
