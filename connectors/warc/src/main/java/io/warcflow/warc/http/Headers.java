package io.warcflow.warc.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The fields of a WARC or HTTP header, in their order and with repeats kept. Names match in any letter case.
 *
 * <p>This is a view of the header's bytes: a lookup scans them and decodes only the value that it returns. Most jobs
 * ask for a few fields of each record, which costs less than building a map of them all.
 */
public final class Headers {
    /** One line of a header, with its continuation lines joined on. */
    public record Field(String name, String value) {}

    private final byte[] bytes;
    private final int from;
    private final int to;

    private Headers(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        this.from = from;
        this.to = to;
    }

    /** A view of the field lines in {@code bytes[from, to)}, which the caller must never change afterwards. */
    public static Headers wrap(byte[] bytes, int from, int to) {
        return new Headers(bytes, from, to);
    }

    public Optional<String> first(String name) {
        int value = find(name, from);
        return value < 0 ? Optional.empty() : Optional.of(value(value));
    }

    public List<String> all(String name) {
        List<String> values = new ArrayList<>();
        for (int value = find(name, from); value >= 0; value = find(name, nextLine(value))) {
            values.add(value(value));
        }
        return List.copyOf(values);
    }

    /** Every field. Lines without a colon, which some crawlers and servers write, are left out. */
    public List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        for (int line = from, next; line < to; line = next) {
            next = nextLine(line);
            int colon = line;
            while (colon < next && bytes[colon] != ':') {
                colon++;
            }
            if (colon < next && !isBlank(bytes[line])) {
                fields.add(new Field(text(line, colon), value(colon + 1)));
            }
        }
        return List.copyOf(fields);
    }

    /** Where the value of the next field of this name begins, or -1. */
    private int find(String name, int start) {
        for (int line = start; line + name.length() < to; line = nextLine(line)) {
            int at = 0;
            while (at < name.length() && lower(bytes[line + at]) == lower(name.charAt(at))) {
                at++;
            }
            if (at == name.length()) {
                at += line;
                while (at < to && isBlank(bytes[at])) {
                    at++;
                }
                if (at < to && bytes[at] == ':') {
                    return at + 1;
                }
            }
        }
        return -1;
    }

    private String value(int start) {
        int end = nextLine(start);
        if (end == to || !isBlank(bytes[end])) {
            return text(start, end);
        }
        StringBuilder folded = new StringBuilder(text(start, end));
        for (int line = end; line < to && isBlank(bytes[line]); line = end) {
            end = nextLine(line);
            folded.append(' ').append(text(line, end));
        }
        return folded.toString().strip();
    }

    private int nextLine(int start) {
        int at = start;
        while (at < to && bytes[at] != '\n') {
            at++;
        }
        return Math.min(at + 1, to);
    }

    private String text(int start, int end) {
        while (start < end && isBlank(bytes[start])) {
            start++;
        }
        while (end > start && (isBlank(bytes[end - 1]) || bytes[end - 1] == '\r' || bytes[end - 1] == '\n')) {
            end--;
        }
        return new String(bytes, start, end - start, UTF_8);
    }

    private static boolean isBlank(byte b) {
        return b == ' ' || b == '\t';
    }

    private static int lower(int c) {
        return c >= 'A' && c <= 'Z' ? c + 32 : c;
    }

    @Override
    public String toString() {
        return text(from, to);
    }
}
