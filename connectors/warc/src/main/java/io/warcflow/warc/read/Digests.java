package io.warcflow.warc.read;

import io.warcflow.warc.RecordType;
import io.warcflow.warc.WarcHeader;
import io.warcflow.warc.WarcRecord;
import io.warcflow.warc.http.HttpMessage;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.netpreserve.jwarc.WarcDigest;

/** Checks a record's digests. One in an algorithm or encoding that cannot be read counts as absent. */
final class Digests {
    @SuppressWarnings("ArrayRecordComponent")
    private record Check(String field, byte[] expected, MessageDigest actual) {
        boolean matches() {
            return MessageDigest.isEqual(expected, actual.digest());
        }
    }

    private static final String BLOCK = "WARC-Block-Digest";
    private static final String PAYLOAD = "WARC-Payload-Digest";

    private final List<Check> checks = new ArrayList<>();

    private Digests() {}

    /** Checks both digests, given the start of the block. {@link #update} takes the rest. */
    Digests(WarcHeader header, byte[] start) {
        begin(header, BLOCK).ifPresent(checks::add);
        update(start, 0, start.length);
        if (coversOwnPayload(header)) {
            begin(header, PAYLOAD)
                    .flatMap(check -> overPayload(check, header, start))
                    .ifPresent(checks::add);
        }
    }

    static Digests ofBlock(WarcHeader header) {
        Digests digests = new Digests();
        begin(header, BLOCK).ifPresent(digests.checks::add);
        return digests;
    }

    /** The payload digest of a revisit, a segment or a truncated record is that of content which is elsewhere. */
    private static boolean coversOwnPayload(WarcHeader header) {
        return header.type() != RecordType.REVISIT
                && header.fields().first("WARC-Truncated").isEmpty()
                && header.fields().first("WARC-Segment-Number").isEmpty();
    }

    /** Returns the check if it is still open. */
    private static Optional<Check> overPayload(Check check, WarcHeader header, byte[] start) {
        int body = 0;
        if (WarcRecord.holdsHttp(header, start)) {
            HttpMessage message = WarcRecord.parseHttp(header, start);
            body = message.bodyOffset();
            // The standard digests the body after transfer decoding; many crawlers digest it as it was sent.
            if (message.headers().first("Transfer-Encoding").isPresent()) {
                message.body(start.length).update(check.actual);
                if (check.matches() || start.length < header.contentLength()) {
                    return Optional.empty();
                }
            }
        }
        check.actual.update(start, body, start.length - body);
        return Optional.of(check);
    }

    private static Optional<Check> begin(WarcHeader header, String field) {
        Optional<String> value = header.fields().first(field);
        if (value.isEmpty()) {
            return Optional.empty();
        }
        try {
            WarcDigest digest = new WarcDigest(value.get());
            return Optional.of(new Check(field, digest.bytes(), digest.getDigester()));
        } catch (NoSuchAlgorithmException | IllegalArgumentException | IndexOutOfBoundsException e) {
            return Optional.empty();
        }
    }

    boolean hasAny() {
        return !checks.isEmpty();
    }

    void update(byte[] bytes, int offset, int length) {
        checks.forEach(check -> check.actual.update(bytes, offset, length));
    }

    /** The name of the first field that does not match, or null. Called once, after the whole block. */
    @Nullable
    String mismatch() {
        return checks.stream()
                .filter(check -> !check.matches())
                .map(Check::field)
                .findFirst()
                .orElse(null);
    }
}
