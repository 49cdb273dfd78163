package io.warcflow.examples.flights.csv;

import io.warcflow.examples.flights.Flight;
import io.warcflow.files.Outcome;
import io.warcflow.files.PermanentException;
import io.warcflow.files.io.ByteSource;
import io.warcflow.files.lines.Line;
import io.warcflow.files.source.Position;
import io.warcflow.files.source.RangeFormat;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * CSV files in ranges, on top of their lines. A line break may lie within quotes, so the places at which a file can be
 * cut are found by walking. Each range reads the file's header for itself.
 */
record FlightFormat(RangeFormat<Line> lines, @Nullable String datePattern) implements RangeFormat<Flight> {
    @Override
    public Session<Flight> openSession() {
        return new FlightSession(lines.openSession(), new Dates(datePattern));
    }

    private record FlightSession(Session<Line> lines, Dates dates) implements Session<Flight> {
        @Override
        public Cutting cutting(ByteSource file) throws IOException {
            return lines.cutting(file) == Cutting.NEVER ? Cutting.NEVER : Cutting.BY_WALKING;
        }

        @Override
        public long walk(ByteSource file, long from, long target) throws IOException {
            Header header;
            try {
                header = header("", file);
            } catch (PermanentException noHeader) {
                // The file's reader meets this too, and knows its name.
                return END_OF_FILE;
            }
            RowCursor rows = new RowCursor(lines.read("", file, from, END_OF_FILE, null), header);
            while (rows.nextOffset() < target) {
                rows.pass();
            }
            return rows.nextOffset();
        }

        @Override
        public Cursor<Flight> read(String name, ByteSource file, long start, long end, @Nullable Position resume)
                throws IOException {
            Header header = header(name, file);
            // To judge an open quote as the walk did, a range must be able to look past its end.
            RowCursor rows = new RowCursor(lines.read(name, file, start, END_OF_FILE, resume), header);
            return new FlightCursor(rows, new RowReader(header, dates), end);
        }

        private Header header(String name, ByteSource file) throws IOException {
            return Header.find(name, lines.read(name, file, 0, END_OF_FILE, null));
        }

        @Override
        public void close() throws IOException {
            lines.close();
        }
    }

    private record FlightCursor(RowCursor rows, RowReader reader, long end) implements Cursor<Flight> {
        @Override
        public @Nullable Outcome<Flight> next() throws IOException {
            if (rows.nextOffset() >= end) {
                return null;
            }
            Outcome<RowCursor.Row> outcome = rows.take();
            return outcome instanceof Outcome.Value<RowCursor.Row> row ? reader.read(row.value()) : outcome.passOn();
        }

        @Override
        public Position position() {
            return rows.position();
        }

        @Override
        public long reached() {
            return rows.reached();
        }
    }
}
