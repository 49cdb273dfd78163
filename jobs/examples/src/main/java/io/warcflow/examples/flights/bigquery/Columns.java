package io.warcflow.examples.flights.bigquery;

import io.warcflow.examples.flights.Flight;
import io.warcflow.files.Outcome;
import io.warcflow.files.PermanentException;
import io.warcflow.files.Reject;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Where a table has the three columns, and how its rows become flights. */
record Columns(TableQuery query, int date, int airline, int delay, int delayScale) {
    static final String DATE = "date";
    static final String AIRLINE = "airline";
    static final String DELAY = "arrival_delay";
    static final List<String> NAMES = List.of(DATE, AIRLINE, DELAY);

    /** Columns come in the table's order and spelling, whatever was asked for. */
    static Columns of(Schema row, TableQuery query) throws PermanentException {
        Schema.Field date = find(row, query, DATE, Set.of("date", "string"), "DATE or STRING");
        Schema.Field airline = find(row, query, AIRLINE, Set.of("string"), "STRING");
        Schema.Field delay = find(row, query, DELAY, Set.of("long", "double", "decimal"), "INT64, FLOAT64 or NUMERIC");
        int scale = valueType(delay).getObjectProp("scale") instanceof Integer digits ? digits : 0;
        return new Columns(query, date.pos(), airline.pos(), delay.pos(), scale);
    }

    private static Schema.Field find(Schema row, TableQuery query, String name, Set<String> avroTypes, String sqlTypes)
            throws PermanentException {
        Schema.Field field = row.getFields().stream()
                .filter(candidate -> candidate.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new PermanentException(query + " has no column '" + name + "'."));
        Schema type = valueType(field);
        if (!avroTypes.contains(Objects.requireNonNullElse(
                type.getProp("logicalType"), type.getType().getName()))) {
            throw new PermanentException("The column '" + name + "' of " + query + " must be " + sqlTypes + ".");
        }
        return field;
    }

    private static Schema valueType(Schema.Field field) {
        Schema type = field.schema();
        return type.isUnion()
                ? type.getTypes().stream()
                        .filter(branch -> !branch.isNullable())
                        .findFirst()
                        .orElse(type)
                : type;
    }

    Outcome<Flight> flight(GenericRecord row) {
        Object day = row.get(date);
        Object name = row.get(airline);
        if (day == null) {
            return reject(row, "bad-date", "a row has no date.");
        }
        if (name == null || name.toString().isEmpty()) {
            return reject(row, "bad-airline", "a row has no airline.");
        }
        try {
            LocalDate parsed =
                    day instanceof Integer number ? LocalDate.ofEpochDay(number) : LocalDate.parse(day.toString());
            return Outcome.of(new Flight(parsed, name.toString(), minutes(row)));
        } catch (DateTimeParseException e) {
            return reject(row, "bad-date", "a row's date is not of the form 2010-12-31.");
        }
    }

    private @Nullable Double minutes(GenericRecord row) {
        Object value = row.get(delay);
        if (value instanceof ByteBuffer unscaled) {
            BigInteger digits = new BigInteger(bytes(unscaled));
            return new BigDecimal(digits, delayScale).doubleValue();
        }
        return value == null ? null : ((Number) value).doubleValue();
    }

    private static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }

    /** A table's rows have no place to name, so the reject holds the row. */
    private Outcome<Flight> reject(GenericRecord row, String reason, String what) {
        Object day = row.get(date) instanceof Integer number ? LocalDate.ofEpochDay(number) : row.get(date);
        String content = DATE + "=" + day + ", " + AIRLINE + "=" + row.get(airline) + ", " + DELAY + "=" + minutes(row);
        return Outcome.rejected(Reject.ofFile(query.toString(), reason, what).withContent(content));
    }
}
