package io.warcflow.notebook.view;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A value as one short line that can harm neither a page nor a terminal. */
final class Cells {
    private static final MathContext DIGITS = new MathContext(6);
    private static final Pattern WIDE =
            Pattern.compile("[\\p{IsHan}\\p{IsHangul}\\x{3000}-\\x{30ff}\\x{ff01}-\\x{ff60}\\x{1f300}-\\x{1faff}]");
    private static final Pattern NO_WIDTH = Pattern.compile("[\\p{Mn}\\p{Me}\\p{Cf}]");

    private Cells() {}

    /** Of at most {@code length} characters, the last of which is an ellipsis if some were cut. */
    static String text(@Nullable Object value, int length) {
        String shown = whole(value)
                .codePoints()
                .limit(length + 1L)
                .mapToObj(Cells::visible)
                .collect(Collectors.joining());
        return shown.codePointCount(0, shown.length()) <= length
                ? shown
                : shown.substring(0, shown.offsetByCodePoints(0, length - 1)) + "…";
    }

    static String html(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }

    /** The columns that a terminal gives to the text, for the common scripts. */
    static int width(String text) {
        return (int) (text.codePoints().count()
                + WIDE.matcher(text).results().count()
                - NO_WIDTH.matcher(text).results().count());
    }

    static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** With its whole part exact, and a fraction as far as the sixth significant digit. */
    static String number(BigDecimal number) {
        BigDecimal rounded = number.precision() - number.scale() >= DIGITS.getPrecision()
                ? number.setScale(Math.min(number.scale(), 2), DIGITS.getRoundingMode())
                : number.round(DIGITS);
        return plain(rounded);
    }

    /** Exact, and with an exponent only if it would otherwise be very long. */
    static String plain(BigDecimal number) {
        BigDecimal stripped = number.stripTrailingZeros();
        return Math.abs(stripped.scale()) > 20 ? stripped.toString() : stripped.toPlainString();
    }

    private static String whole(@Nullable Object value) {
        if (value instanceof Double || value instanceof Float) {
            BigDecimal exact = Order.exact((Number) value);
            return exact == null ? value.toString() : number(exact);
        }
        if (value instanceof byte[] bytes) {
            return count(bytes.length, "byte");
        }
        if (value != null && value.getClass().isArray()) {
            String wrapped = Arrays.deepToString(new Object[] {value});
            return wrapped.substring(1, wrapped.length() - 1);
        }
        return String.valueOf(value);
    }

    private static String visible(int c) {
        int type = Character.getType(c);
        boolean reorders = (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
        boolean harmful = reorders
                || type == Character.CONTROL
                || type == Character.SURROGATE
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
        return switch (c) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> harmful ? String.format(Locale.ROOT, "\\u%04x", c) : Character.toString(c);
        };
    }
}
