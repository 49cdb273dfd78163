package io.warcflow.examples.flights.csv;

import io.warcflow.files.Outcome;
import io.warcflow.files.PermanentException;
import io.warcflow.files.UsageException;
import io.warcflow.files.lines.Line;
import io.warcflow.files.source.RangeFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Where a file keeps its header, and where its rows keep the three columns.
 *
 * @param start the offset of the header's first line
 * @param lastLine the offset of its last line, which differs if a name holds a line break
 * @param width how many columns there are
 * @param named how many there are without the unnamed ones at the end, which a row may leave out
 */
record Header(long start, long lastLine, char separator, int width, int named, int date, int airline, int delay) {
    /** That of a file without any text. */
    private static final Header NONE = new Header(Long.MAX_VALUE, Long.MAX_VALUE, ',', 0, 0, 0, 0, 0);

    private static final List<String> COLUMNS = List.of("date", "airline", "arrival_delay");
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]+");

    /** Titles and notes may stand above the header. */
    private static final int LINES_SEARCHED = 50;

    /**
     * The first row that names all three columns.
     *
     * @throws PermanentException if there is none, or it names one twice
     */
    static Header find(String file, RangeFormat.Cursor<Line> cursor) throws IOException {
        List<Line> lines = firstLines(cursor);
        if (lines.isEmpty()) {
            return NONE;
        }
        List<String> nearest = List.of();
        List<String> missing = COLUMNS;
        for (int first = 0; first < lines.size(); first++) {
            for (char separator : SEPARATORS) {
                Dialect dialect = new Dialect(separator);
                int last = first;
                String text = lines.get(first).text();
                Dialect.Parsed row = dialect.parse(text);
                while (row instanceof Dialect.Parsed.Open && last + 1 < lines.size()) {
                    text += "\n" + lines.get(++last).text();
                    row = dialect.parse(text);
                }
                if (row instanceof Dialect.Parsed.Fields fields) {
                    List<String> names =
                            fields.values().stream().map(Header::plain).toList();
                    List<String> absent = COLUMNS.stream()
                            .filter(column -> !names.contains(plain(column)))
                            .toList();
                    if (absent.isEmpty()) {
                        return of(file, lines.get(first), lines.get(last), separator, names);
                    }
                    if (absent.size() < missing.size() || nearest.isEmpty()) {
                        missing = absent;
                        nearest = fields.values();
                    }
                }
            }
        }
        String found = String.join(", ", nearest);
        throw unusable(file + " has no column " + String.join(" or ", missing) + "; "
                + (found.indexOf('\0') >= 0
                        ? "it holds NUL bytes, so if it is UTF-16, give --encoding UTF-16LE or UTF-16BE."
                        : "its header seems to be " + RowReader.quoted(found, 200) + "."));
    }

    private static List<Line> firstLines(RangeFormat.Cursor<Line> cursor) throws IOException {
        List<Line> lines = new ArrayList<>();
        long bytes = 0;
        while (lines.size() < LINES_SEARCHED && bytes < RowCursor.LONGEST_ROW) {
            Outcome<Line> outcome = cursor.next();
            if (outcome == null) {
                break;
            }
            if (outcome instanceof Outcome.Value<Line> line
                    && !line.value().text().isBlank()) {
                lines.add(line.value());
                bytes += line.value().length();
            }
        }
        return lines;
    }

    private static Header of(String file, Line first, Line last, char separator, List<String> names)
            throws PermanentException {
        int[] places = new int[COLUMNS.size()];
        for (int index = 0; index < places.length; index++) {
            String name = plain(COLUMNS.get(index));
            places[index] = names.indexOf(name);
            if (places[index] != names.lastIndexOf(name)) {
                throw unusable(file + " has two columns named " + COLUMNS.get(index) + "; rename one.");
            }
        }
        int named = names.size();
        while (names.get(named - 1).isEmpty()) {
            named--;
        }
        return new Header(
                first.offset(), last.offset(), separator, names.size(), named, places[0], places[1], places[2]);
    }

    /** The cause tells this fault of the user's from a failure of the storage. */
    private static PermanentException unusable(String message) {
        return new PermanentException(message, new UsageException(message));
    }

    /** So that {@code Arrival Delay} and {@code arrivalDelay} are {@code arrival_delay}. */
    private static String plain(String name) {
        return PUNCTUATION.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    /** Whether a row has this header's columns, and nothing in any beyond them. */
    boolean fits(List<String> fields) {
        for (int index = width; index < fields.size(); index++) {
            if (!fields.get(index).isBlank()) {
                return false;
            }
        }
        return fields.size() >= named;
    }

    /** Whether a row is this header again, as in files that were joined. */
    boolean isRepeatedIn(List<String> fields) {
        return plain(fields.get(date)).equals("date")
                && plain(fields.get(airline)).equals("airline");
    }
}
