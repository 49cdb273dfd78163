package io.warcflow.notebook.view;

import java.util.List;

/** Values as a table. */
public final class Rows implements Shown {
    private final List<?> values;

    private Rows(List<?> values) {
        this.values = values;
    }

    /** Of records, POJOs, tuples, rows, maps or plain values. {@code whole} is false if a limit has cut them off. */
    public static Rows of(List<?> values, boolean whole) {
        return new Rows(values);
    }

    @Override
    public String html() {
        return "<pre>" + values.size() + "</pre>";
    }

    @Override
    public String toString() {
        return values.toString();
    }
}
