package io.warcflow.notebook.view;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** One order for whatever a column holds, also if its types are mixed. */
final class Order {
    /** Of what {@link #key} returns. */
    static final Comparator<Object> ASCENDING = Order::compare;

    private static final BigDecimal INFINITY = new BigDecimal("1e9999");

    private Order() {}

    /** What a cell is sorted by; null if it has no place in the order. */
    static @Nullable Object key(@Nullable Object cell) {
        if (cell instanceof Number number) {
            BigDecimal exact = exact(number);
            if (exact != null || Double.isNaN(number.doubleValue())) {
                return exact;
            }
            return number.doubleValue() > 0 ? INFINITY : INFINITY.negate();
        }
        return cell == null || cell instanceof Comparable<?> ? cell : cell.toString();
    }

    /** Null for NaN and the infinities. */
    static @Nullable BigDecimal exact(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        }
        if (number instanceof Long || number instanceof BigInteger) {
            return new BigDecimal(number.toString());
        }
        if (!Double.isFinite(number.doubleValue())) {
            return null;
        }
        // Widened to a double, 0.1f would be 0.10000000149.
        return number instanceof Float ? new BigDecimal(number.toString()) : BigDecimal.valueOf(number.doubleValue());
    }

    @SuppressWarnings("unchecked") // Both are Comparable, and of one class.
    private static int compare(Object a, Object b) {
        return type(a) == type(b)
                ? ((Comparable<Object>) a).compareTo(b)
                : type(a).getName().compareTo(type(b).getName());
    }

    private static Class<?> type(Object key) {
        return key instanceof Enum<?> constant ? constant.getDeclaringClass() : key.getClass();
    }
}
