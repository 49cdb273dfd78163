package io.warcflow.notebook;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A frontend that keeps what it is told. */
final class Lines implements Frontend {
    private final List<String> lines = Collections.synchronizedList(new ArrayList<>());

    @Override
    public Status status() {
        return (text, dashboard) -> lines.add(text + " " + dashboard);
    }

    String last() {
        return lines.get(lines.size() - 1);
    }
}
