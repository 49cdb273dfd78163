package io.warcflow.pages.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the dates that pages state. Forms that could mean two days, such as 03/04/2020, are not guessed at. */
public final class Dates {
    private static final int LONGEST = 80;
    private static final int FIRST_YEAR = 1500;
    private static final int LAST_YEAR = 2099;
    private static final Map<String, Integer> MONTHS = loadMonths();

    /** How far a date reaches before its year. */
    private static final int BEFORE_YEAR = 28;

    private static final String AFTER_YEAR = "-/.年년";

    private static final String MONTH = "(?<m>[\\p{L}\\p{M}]{3,}+)";
    private static final String DAY = "(?<d>\\d\\d?+)(?:st|nd|rd|th|ST|ND|RD|TH|er|º|\\.)?";

    private static final Pattern YEAR_FIRST =
            Pattern.compile("(\\d{4})[" + AFTER_YEAR + "] ?(\\d\\d?+)[-/.月월] ?(\\d\\d?+)(?!\\d)");
    private static final Pattern COMPACT = Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?=$|T|\\d{4}$|\\d{6}$)");

    // These match all that is between the start of a date and its year.
    private static final Pattern NUMBERS = Pattern.compile("(?<d>\\d\\d?+)(?<s>[-/]|\\. ?)(?<m>\\d\\d?+)\\k<s>");
    private static final Pattern DAY_FIRST =
            Pattern.compile(DAY + "[ -]?(?:de |of )?" + MONTH + "\\.?,?[ -](?:del? )?");
    private static final Pattern MONTH_FIRST = Pattern.compile(MONTH + "\\.? " + DAY + "(?: ?, ?| )");

    private static final Pattern TIME_WITH_OFFSET = Pattern.compile(
            "[T ]([01]?\\d|2[0-3]):([0-5]\\d)(?::([0-5]\\d)(?:[.,]\\d++)?)? ?"
                    + "(?:Z|UTC|GMT|(?:UTC|GMT)?([+-])(0\\d|1[0-4])(?::?([0-5]\\d))?)",
            Pattern.CASE_INSENSITIVE);

    /** A date within a text, and where it stands. One that could mean two days has no {@code day}. */
    record Found(int from, int to, @Nullable LocalDate day) {
        @Nullable
        String iso() {
            return day == null ? null : day.toString();
        }
    }

    private Dates() {}

    /** An instant in UTC if time and offset are given, else a date; null if it is no date or a placeholder. */
    public static @Nullable String iso(String stated) {
        String value = Phrases.clean(stated, LONGEST);
        if (value == null) {
            return null;
        }
        Found found = find(value, false);
        if (found == null) {
            Matcher compact = COMPACT.matcher(value);
            found = compact.lookingAt() ? yearFirst(compact) : null;
        }
        return found == null || found.day() == null
                ? null
                : withTime(found.day(), TIME_WITH_OFFSET.matcher(value.substring(found.to())));
    }

    /**
     * The first date in a text, in numbers or with the month's name.
     *
     * @param dayFirst whether 03/04/2020 is known to be in April
     */
    static @Nullable Found find(String text, boolean dayFirst) {
        for (int year = nextYear(text, 0); year >= 0; year = nextYear(text, year + 4)) {
            Found found = startingWith(year, text);
            found = found == null ? endingWith(year, text, dayFirst) : found;
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    /** The day in an address such as {@code /2020/02/03/title}, or null. */
    public static @Nullable String inAddress(String url) {
        int query = url.indexOf('?');
        String path = query < 0 ? url : url.substring(0, query);
        int year = nextYear(path, 0);
        Found found = year > 0 && path.charAt(year - 1) == '/' ? startingWith(year, path) : null;
        if (found == null) {
            return null;
        }
        // In /2020/02/10-best-walks, the last number begins the title.
        boolean folders = path.charAt(year + 4) == '/';
        return !folders || path.startsWith("/", found.to()) ? found.iso() : null;
    }

    static boolean hasYear(String text) {
        return nextYear(text, 0) >= 0;
    }

    /** Where the next number of four digits begins, or -1. */
    private static int nextYear(String text, int from) {
        int digits = 0;
        for (int at = from; at <= text.length(); at++) {
            if (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
                digits++;
            } else if (digits == 4) {
                return at - 4;
            } else {
                digits = 0;
            }
        }
        return -1;
    }

    private static @Nullable Found startingWith(int yearAt, String text) {
        if (yearAt + 4 == text.length() || AFTER_YEAR.indexOf(text.charAt(yearAt + 4)) < 0) {
            return null;
        }
        Matcher match = YEAR_FIRST.matcher(text).region(yearAt, text.length());
        return match.lookingAt() ? yearFirst(match) : null;
    }

    private static @Nullable Found yearFirst(Matcher match) {
        return found(
                match.start(), match.end(), number(match.group(1)), number(match.group(2)), number(match.group(3)));
    }

    /** Tries the starts of the words before a year, the nearest first. */
    private static @Nullable Found endingWith(int yearAt, String text, boolean dayFirst) {
        int year = number(text.substring(yearAt, yearAt + 4));
        boolean day = false;
        for (int from = yearAt - 1; from >= Math.max(yearAt - BEFORE_YEAR, 0); from--) {
            char first = text.charAt(from);
            day |= Character.isDigit(first);
            if (!day
                    || from > yearAt - 4
                    || !Character.isLetterOrDigit(first)
                    || (from > 0 && Character.isLetterOrDigit(text.charAt(from - 1)))) {
                continue;
            }
            String start = text.substring(from, yearAt);
            Matcher match = (Character.isDigit(first) ? DAY_FIRST : MONTH_FIRST).matcher(start);
            if (match.matches()) {
                int month = MONTHS.getOrDefault(match.group("m").toLowerCase(Locale.ROOT), 0);
                return found(from, yearAt + 4, year, month, number(match.group("d")));
            }
            if (Character.isDigit(first) && match.usePattern(NUMBERS).matches()) {
                int one = number(match.group("d"));
                int other = number(match.group("m"));
                if (other > 12) {
                    return found(from, yearAt + 4, year, one, other);
                }
                boolean certain =
                        dayFirst || one > 12 || one == other || match.group("s").startsWith(".");
                return certain ? found(from, yearAt + 4, year, other, one) : new Found(from, yearAt + 4, null);
            }
        }
        return null;
    }

    private static @Nullable Found found(int from, int to, int year, int month, int day) {
        LocalDate date = day(year, month, day);
        return date == null ? null : new Found(from, to, date);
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

    private static Map<String, Integer> loadMonths() {
        Map<String, Integer> months = new HashMap<>();
        List<String> lines;
        try (var table = Objects.requireNonNull(Dates.class.getResourceAsStream("months.txt"))) {
            lines = new String(table.readAllBytes(), UTF_8).lines().skip(1).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (int month = 1; month <= lines.size(); month++) {
            for (String name : lines.get(month - 1).split(" ", -1)) {
                months.put(name, month);
            }
        }
        return months;
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
