package io.warcflow.examples.flights.csv;

import io.warcflow.files.Outcome;
import io.warcflow.files.Reject;
import io.warcflow.files.lines.Line;
import io.warcflow.files.source.Position;
import io.warcflow.files.source.RangeFormat;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Joins lines into rows. A line that ends within quotes takes the lines after it only if they complete a row of the
 * right width. Otherwise it alone is rejected, so a stray quote costs one row and not the rest of the file.
 */
final class RowCursor {
    /** How far the end of a quoted field is looked for. */
    static final int LONGEST_ROW = 1 << 20;

    private static final int MOST_LINES = 1000;

    /** @param length in bytes, from the start of its first line to the end of its last */
    record Row(Line first, long length, Dialect.Parsed parsed) {
        Reject reject(String reason, String what) {
            return Reject.at(first.file(), first.offset(), length, reason, what);
        }
    }

    /** A line, or a reject of the line source, with the position from which it can be read again. */
    private record Ahead(Position before, long offset, Outcome<Line> outcome) {}

    private final RangeFormat.Cursor<Line> lines;
    private final Header header;
    private final Dialect dialect;
    private final Deque<Ahead> ahead = new ArrayDeque<>();

    RowCursor(RangeFormat.Cursor<Line> lines, Header header) {
        this.lines = lines;
        this.header = header;
        this.dialect = new Dialect(header.separator());
    }

    /** Where the next row begins, or {@link RangeFormat#END_OF_FILE}. It passes the header. */
    long nextOffset() throws IOException {
        while (!ahead.isEmpty() || readLine() != null) {
            long offset = ahead.getFirst().offset();
            if (offset < header.start() || offset > header.lastLine()) {
                return offset;
            }
            ahead.removeFirst();
        }
        return RangeFormat.END_OF_FILE;
    }

    /** Takes the row at {@link #nextOffset}. */
    Outcome<Row> take() throws IOException {
        Outcome<Line> outcome = ahead.removeFirst().outcome();
        if (!(outcome instanceof Outcome.Value<Line> value)) {
            return outcome.passOn();
        }
        Line line = value.value();
        if (line.offset() < header.start()) {
            return Outcome.skipped("above-header");
        }
        Dialect.Parsed parsed = dialect.parse(line.text());
        return Outcome.of(parsed instanceof Dialect.Parsed.Open ? join(line) : new Row(line, line.length(), parsed));
    }

    /** As {@link #take}, for one who only wants to know where rows begin. */
    void pass() throws IOException {
        if (ahead.getFirst().outcome() instanceof Outcome.Value<Line> line
                && line.value().text().indexOf('"') < 0) {
            ahead.removeFirst();
        } else {
            take();
        }
    }

    Position position() {
        return ahead.isEmpty() ? lines.position() : ahead.getFirst().before();
    }

    long reached() {
        return lines.reached();
    }

    private Row join(Line first) throws IOException {
        StringBuilder text = new StringBuilder(first.text());
        Deque<Ahead> taken = new ArrayDeque<>();
        while (taken.size() < MOST_LINES && text.length() < LONGEST_ROW && (!ahead.isEmpty() || readLine() != null)) {
            taken.addLast(ahead.removeFirst());
            if (!(taken.getLast().outcome() instanceof Outcome.Value<Line> value)) {
                break;
            }
            Line line = value.value();
            text.append('\n').append(line.text());
            if (line.text().indexOf('"') < 0) {
                continue;
            }
            Dialect.Parsed parsed = dialect.parse(text.toString());
            if (parsed instanceof Dialect.Parsed.Fields fields && header.fits(fields.values())) {
                return new Row(first, line.offset() + line.length() - first.offset(), parsed);
            }
            if (!(parsed instanceof Dialect.Parsed.Open)) {
                break;
            }
        }
        taken.descendingIterator().forEachRemaining(ahead::addFirst);
        return new Row(first, first.length(), new Dialect.Parsed.Malformed("a quote in this row is not closed."));
    }

    private @Nullable Ahead readLine() throws IOException {
        Position before = lines.position();
        Outcome<Line> outcome = lines.next();
        // Undecodable bytes matter only in the columns that are read, and are rejected there.
        while (outcome instanceof Outcome.Counted) {
            outcome = lines.next();
        }
        if (outcome instanceof Outcome.Value<Line> line) {
            ahead.addLast(new Ahead(before, line.value().offset(), outcome));
        } else if (outcome instanceof Outcome.Rejected<Line> rejected) {
            ahead.addLast(new Ahead(
                    before, Objects.requireNonNullElse(rejected.reject().offset(), 0L), outcome));
        } else {
            return null;
        }
        return ahead.getLast();
    }
}
