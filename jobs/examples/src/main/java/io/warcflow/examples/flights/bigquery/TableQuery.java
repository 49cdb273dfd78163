package io.warcflow.examples.flights.bigquery;

import io.warcflow.files.UsageException;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is asked of BigQuery.
 *
 * @param payer the project that is billed
 */
record TableQuery(
        String project,
        String dataset,
        String table,
        @Nullable LocalDate since,
        String payer) implements Serializable {
    static final String SCHEME = "bq://";
    static final String PAYER = "GOOGLE_CLOUD_PROJECT";

    /** Old projects have a domain in front, as in {@code example.com:travel}. */
    private static final String PROJECT = "(?:[a-z0-9.-]+:)?[a-z0-9-]+";

    private static final Pattern NAME =
            Pattern.compile(SCHEME + "(" + PROJECT + ")\\.(\\w+)\\.([\\p{L}\\p{M}\\p{N}\\p{Pc}\\p{Pd}\\p{Zs}]+)");

    /** An empty payer stands for the table's project. */
    static TableQuery parse(String input, @Nullable LocalDate since, String payer) {
        Matcher name = NAME.matcher(input);
        if (!name.matches()) {
            throw new UsageException(
                    "'" + input + "' is not the name of a BigQuery table; write bq://PROJECT.DATASET.TABLE.");
        }
        if (!payer.isEmpty() && !payer.matches(PROJECT)) {
            throw new UsageException(PAYER + " must be the id of a project, as in my-project.");
        }
        if (since != null && (since.getYear() < 1 || since.getYear() > 9999)) {
            throw new UsageException("BigQuery has no day " + since + "; its years run from 1 to 9999.");
        }
        return new TableQuery(
                name.group(1), name.group(2), name.group(3), since, payer.isEmpty() ? name.group(1) : payer);
    }

    /** BigQuery takes the literal as a date beside a DATE column, and ISO dates in a STRING column sort as days do. */
    String filter() {
        return since == null ? "" : Columns.DATE + " >= '" + since + "'";
    }

    @Override
    public String toString() {
        return SCHEME + project + "." + dataset + "." + table;
    }
}
