package io.warcflow.pages;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the dates that pages state. Forms that could mean two days, such as 03/04/2020, are not guessed at. */
final class Dates {
    private static final int LONGEST = 80;
    private static final int FIRST_YEAR = 1500;
    private static final int LAST_YEAR = 2099;
    private static final String MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec ";
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*+,? )?";

    private static final List<Pattern> DAYS = Stream.of(
                    "(?<y>\\d{4})[-/.年](?<m>\\d\\d?+)[-/.月](?<d>\\d\\d?+)(?!\\d)",
                    "(?<y>\\d{4})(?<m>\\d\\d)(?<d>\\d\\d)(?=$|T|\\d{4}$|\\d{6}$)",
                    "(?<d>\\d\\d?+)\\.(?<m>\\d\\d?+)\\.(?<y>\\d{4})(?!\\d)",
                    WEEKDAY + "(?<m>[a-z]{3})[a-z]*+\\.? (?<d>\\d\\d?+)(?:st|nd|rd|th)?,? (?<y>\\d{4})(?!\\d)",
                    WEEKDAY + "(?<d>\\d\\d?+)(?:st|nd|rd|th|\\.)?[ -](?<m>[a-z]{3})[a-z]*+[.,]?[ -](?<y>\\d{4})(?!\\d)")
            .map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE))
            .toList();

    private static final Pattern TIME_WITH_OFFSET = Pattern.compile(
            "[T ]([01]?\\d|2[0-3]):([0-5]\\d)(?::([0-5]\\d)(?:[.,]\\d++)?)? ?"
                    + "(?:Z|UTC|GMT|(?:UTC|GMT)?([+-])(0\\d|1[0-4])(?::?([0-5]\\d))?)",
            Pattern.CASE_INSENSITIVE);

    private Dates() {}

    /** An instant in UTC if time and offset are given, else a date; null if it is no date or a placeholder. */
    static @Nullable String iso(String stated) {
        String value = Phrases.clean(stated, LONGEST);
        if (value == null) {
            return null;
        }
        for (Pattern form : DAYS) {
            Matcher match = form.matcher(value);
            if (match.lookingAt()) {
                LocalDate day = day(number(match.group("y")), month(match.group("m")), number(match.group("d")));
                return day == null ? null : withTime(day, TIME_WITH_OFFSET.matcher(value.substring(match.end())));
            }
        }
        return null;
    }

    private static @Nullable LocalDate day(int year, int month, int day) {
        if (year < FIRST_YEAR || year > LAST_YEAR || month < 1 || month > 12) {
            return null;
        }
        if (!YearMonth.of(year, month).isValidDay(day)) {
            return null;
        }
        LocalDate date = LocalDate.of(year, month, day);
        // What programs print for a time that was never set.
        boolean unset = date.toEpochDay() == 0 || date.toEpochDay() == -1 || (year == 1900 && date.getDayOfYear() == 1);
        return unset ? null : date;
    }

    private static String withTime(LocalDate day, Matcher time) {
        if (!time.matches()) {
            return day.toString();
        }
        int offset = (number(time.group(5)) * 60 + number(time.group(6))) * ("-".equals(time.group(4)) ? -60 : 60);
        int second = number(time.group(1)) * 3600 + number(time.group(2)) * 60 + number(time.group(3));
        return Instant.ofEpochSecond(day.toEpochDay() * 86_400 + second - offset)
                .toString();
    }

    private static int month(String month) {
        return Character.isDigit(month.charAt(0))
                ? number(month)
                : (MONTHS.indexOf(month.toLowerCase(Locale.ROOT)) + 4) / 4;
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
