package io.warcflow.notebook.view;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Counts numbers in ranges of one round width. In decimal, so that 0.3 falls in the range that starts at 0.3. */
final class Bins {
    private static final BigDecimal WANTED = BigDecimal.valueOf(20);

    private Bins() {}

    static List<Chart.Bar> of(List<BigDecimal> numbers) {
        if (numbers.isEmpty()) {
            return List.of();
        }
        BigDecimal min = Collections.min(numbers);
        BigDecimal span = Collections.max(numbers).subtract(min);
        if (span.signum() == 0) {
            return List.of(new Chart.Bar(Cells.plain(min), BigDecimal.valueOf(numbers.size())));
        }
        boolean integers =
                numbers.stream().allMatch(number -> number.stripTrailingZeros().scale() <= 0);
        BigDecimal width = roundUp(integers ? span.divide(WANTED).max(BigDecimal.ONE) : span.divide(WANTED));
        BigDecimal start = min.divide(width, 0, RoundingMode.FLOOR).multiply(width);
        long[] counts = new long[index(min.add(span), start, width) + 1];
        numbers.forEach(number -> counts[index(number, start, width)]++);

        List<Chart.Bar> bars = new ArrayList<>();
        for (int i = 0; i < counts.length; i++) {
            BigDecimal from = start.add(width.multiply(BigDecimal.valueOf(i)));
            bars.add(new Chart.Bar(label(from, from.add(width), integers), BigDecimal.valueOf(counts[i])));
        }
        return bars;
    }

    private static int index(BigDecimal number, BigDecimal start, BigDecimal width) {
        return number.subtract(start).divide(width, 0, RoundingMode.FLOOR).intValueExact();
    }

    /** To 1, 2 or 5 times a power of ten. */
    private static BigDecimal roundUp(BigDecimal width) {
        int exponent = width.precision() - width.scale() - 1;
        return Stream.of(1, 2, 5, 10)
                .map(factor -> BigDecimal.valueOf(factor).scaleByPowerOfTen(exponent))
                .filter(round -> round.compareTo(width) >= 0)
                .findFirst()
                .orElseThrow();
    }

    private static String label(BigDecimal from, BigDecimal until, boolean integers) {
        if (!integers) {
            return Cells.plain(from) + " to <" + Cells.plain(until);
        }
        BigDecimal last = until.subtract(BigDecimal.ONE);
        return last.compareTo(from) == 0 ? Cells.plain(from) : Cells.plain(from) + " to " + Cells.plain(last);
    }
}
