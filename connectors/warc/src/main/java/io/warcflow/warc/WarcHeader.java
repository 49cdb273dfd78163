package io.warcflow.warc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.warcflow.warc.http.Headers;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The header of a record. It is all that a source's filter sees, before the block is copied. An ARC record's header
 * line appears as the WARC header that says the same.
 */
public final class WarcHeader {
    private final byte[] bytes;
    private final Headers fields;
    private final String typeName;
    private final RecordType type;
    private final long contentLength;

    private WarcHeader(byte[] bytes) {
        this.bytes = bytes;
        this.fields = Headers.wrap(bytes, 0, bytes.length);
        this.typeName = fields.first("WARC-Type")
                .filter(name -> !name.isEmpty())
                .orElse("unknown")
                .toLowerCase(Locale.ROOT);
        this.type = RecordType.of(typeName);
        this.contentLength = parseLength(fields.all("Content-Length"));
    }

    /** The header in these bytes, from its version line to its blank line. The caller must never change them. */
    public static WarcHeader wrap(byte[] bytes) {
        return new WarcHeader(bytes);
    }

    private static long parseLength(List<String> values) {
        try {
            return values.isEmpty() || Collections.frequency(values, values.get(0)) < values.size()
                    ? -1
                    : Math.max(Long.parseLong(values.get(0)), -1);
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    /** Such as {@code WARC/1.1}. */
    public String version() {
        return new String(bytes, 0, Math.min(bytes.length, 16), ISO_8859_1).split("\\s", 2)[0];
    }

    public Headers fields() {
        return fields;
    }

    public RecordType type() {
        return type;
    }

    /** The type in lower case, also where the standard does not name it. */
    public String typeName() {
        return typeName;
    }

    /** The size of the block as the header states it. It is negative only in a header that the reader rejects. */
    public long contentLength() {
        return contentLength;
    }

    /** {@code WARC-Record-ID} without angle brackets. {@link WarcRecord#id} has one for every record. */
    public Optional<String> id() {
        return unbracketed("WARC-Record-ID");
    }

    /** {@code WARC-Target-URI} without angle brackets. It is text, because crawlers store many that are no URI. */
    public Optional<String> url() {
        return unbracketed("WARC-Target-URI");
    }

    /** {@code WARC-Date}, unless it is missing or impossible. A partial date stands for the start of its period. */
    public Optional<Instant> date() {
        return fields.first("WARC-Date").flatMap(WarcDates::parse);
    }

    /** A copy of the header as it is stored. */
    public byte[] bytes() {
        return bytes.clone();
    }

    private Optional<String> unbracketed(String name) {
        return fields.first(name)
                .map(value ->
                        value.startsWith("<") && value.endsWith(">") ? value.substring(1, value.length() - 1) : value)
                .filter(value -> !value.isEmpty());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WarcHeader that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
