package io.warcflow.examples.flights.csv;

import io.warcflow.files.UsageException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads dates in the forms that have one meaning only, or in the form that the user names. Not thread-safe. */
final class Dates {
    private static final List<DateTimeFormatter> UNAMBIGUOUS = Stream.of(
                    "uuuu-M-d",
                    "uuuu/M/d",
                    "uuuu.M.d",
                    "uuuuMMdd",
                    "d MMM uuuu",
                    "d MMMM uuuu",
                    "d-MMM-uuuu",
                    "MMM d[,] uuuu",
                    "MMMM d[,] uuuu")
            .map(Dates::formatter)
            .toList();

    /** The day counts as it is written, whatever time and zone follow. */
    private static final Pattern TIME = Pattern.compile("[T ]\\d{1,2}:\\d\\d[\\w:.+ -]{0,32}$");

    private static final int REMEMBERED = 50_000;

    private final List<DateTimeFormatter> forms;

    /** Rows share few dates, and parsing one costs more than the rest of its row. */
    private final Map<String, Optional<LocalDate>> known = new HashMap<>();

    Dates(@Nullable String pattern) {
        forms = pattern == null ? UNAMBIGUOUS : List.of(formatter(pattern));
    }

    /** Refuses a pattern that is not one of {@link DateTimeFormatter}, or gives no whole date. */
    static void check(String pattern) {
        try {
            DateTimeFormatter form = formatter(pattern);
            form.parse(form.format(ZonedDateTime.of(2013, 11, 23, 0, 0, 0, 0, ZoneOffset.UTC)), LocalDate::from);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new UsageException(
                    "'" + pattern + "' is not a pattern of day, month and year, such as d/M/yyyy or M/d/yyyy.", e);
        }
    }

    private static DateTimeFormatter formatter(String pattern) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(pattern)
                // Strict resolving, which refuses 31 February, wants an era with yyyy.
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    Optional<LocalDate> parse(String text) {
        if (text.length() > 80) {
            return Optional.empty();
        }
        if (known.size() > REMEMBERED) {
            known.clear();
        }
        return known.computeIfAbsent(
                text, key -> firstFit(TIME.matcher(key).replaceFirst("")).or(() -> firstFit(key)));
    }

    private Optional<LocalDate> firstFit(String text) {
        for (DateTimeFormatter form : forms) {
            try {
                return Optional.of(LocalDate.parse(text, form));
            } catch (DateTimeParseException anotherForm) {
                // The next one may fit.
            }
        }
        return Optional.empty();
    }
}
