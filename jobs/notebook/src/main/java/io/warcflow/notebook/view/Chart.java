package io.warcflow.notebook.view;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A bar chart or a histogram: a picture in Jupyter, and bars of characters in a terminal. */
public final class Chart implements Shown {
    static final int LABEL_LENGTH = 40;
    private static final BigDecimal LONGEST_BAR = BigDecimal.valueOf(40);

    enum Kind {
        BARS,
        HISTOGRAM
    }

    record Bar(String label, BigDecimal value) {}

    private final Kind kind;
    private final String labels;
    private final String values;
    private final List<Bar> bars;
    private final List<String> notes;

    Chart(Kind kind, String labels, String values, List<Bar> bars, List<String> notes) {
        this.kind = kind;
        this.labels = Cells.text(labels, LABEL_LENGTH);
        this.values = Cells.text(values, LABEL_LENGTH);
        this.bars = bars.stream()
                .map(bar -> new Bar(Cells.text(bar.label(), LABEL_LENGTH), bar.value()))
                .toList();
        this.notes = List.copyOf(notes);
    }

    /** Where this machine's fonts cannot draw the labels, the bars come as a table, for the browser's fonts to draw. */
    @Override
    public String html() {
        Optional<byte[]> png = bars.isEmpty() ? Optional.empty() : Picture.png(kind, labels, values, bars);
        if (png.isEmpty()) {
            return table().html();
        }
        String description = bars.stream()
                .map(bar -> bar.label() + ": " + Cells.number(bar.value()))
                .collect(Collectors.joining("; ", values + " by " + labels + ". ", ""));
        return Table.frame(
                "<img width=\"%d\" alt=\"%s\" src=\"data:image/png;base64,%s\">"
                        .formatted(
                                Picture.WIDTH,
                                Cells.html(description),
                                Base64.getEncoder().encodeToString(png.get())),
                notes);
    }

    @Override
    public String toString() {
        return table().toString();
    }

    private Table table() {
        BigDecimal largest = bars.stream().map(bar -> bar.value().abs()).reduce(BigDecimal.ZERO, BigDecimal::max);
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        for (Bar bar : bars) {
            Map<String, @Nullable Object> row = new LinkedHashMap<>();
            row.put(labels, bar.label());
            row.put(values.equals(labels) ? values + "_" : values, new BigDecimal(Cells.number(bar.value())));
            row.put(" ", characters(bar.value(), largest));
            rows.add(row);
        }
        return new Table(rows, notes);
    }

    /** Only zero has no bar at all. */
    private static String characters(BigDecimal value, BigDecimal largest) {
        if (value.signum() == 0) {
            return "";
        }
        float length = value.abs()
                .multiply(LONGEST_BAR)
                .divide(largest, MathContext.DECIMAL32)
                .floatValue();
        return (value.signum() > 0 ? "█" : "░").repeat(Math.max(1, Math.round(length)));
    }
}
