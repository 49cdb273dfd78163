package io.warcflow.warc.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.warcflow.files.Outcome;
import io.warcflow.files.Reject;
import io.warcflow.files.Step;
import io.warcflow.warc.RecordType;
import io.warcflow.warc.WarcRecord;
import io.warcflow.warc.http.HttpMessage;
import io.warcflow.warc.http.Payload;
import java.net.URLDecoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.util.Collector;
import org.netpreserve.jwarc.WarcDigest;

/** Turns records into the lines of a CDXJ index, as pywb reads it. Sorting them is left to the job's output. */
public final class CdxjLines extends Step<WarcRecord, String> {
    private static final long serialVersionUID = 1;

    private static final Set<RecordType> INDEXED =
            Set.of(RecordType.RESPONSE, RecordType.REVISIT, RecordType.RESOURCE, RecordType.METADATA);
    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Pattern AFTER_MEDIA_TYPE = Pattern.compile("[;\\s]");
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final String SHA1 = "sha1:";

    private final String root;

    /** Names the files that begin with {@code root} by the rest, which pywb appends to its archive path. */
    public CdxjLines(String root) {
        this.root = root;
    }

    /** The types of record that an index holds. */
    public static RecordType[] types() {
        return INDEXED.toArray(RecordType[]::new);
    }

    /** The deepest folder that holds all of these files, with its last slash; empty if there is none. */
    public static String commonFolder(Stream<String> files) {
        String folder = files.map(file -> file.substring(0, file.lastIndexOf('/') + 1))
                .reduce((first, second) -> {
                    int differs = Arrays.mismatch(first.toCharArray(), second.toCharArray());
                    return differs < 0 ? first : first.substring(0, first.lastIndexOf('/', differs - 1) + 1);
                })
                .orElse("");
        return folder.endsWith("://") ? "" : folder;
    }

    @Override
    protected void apply(WarcRecord record, Collector<Outcome<String>> out) {
        out.collect(line(record));
    }

    Outcome<String> line(WarcRecord record) {
        Optional<String> url = record.url().filter(text -> !text.isBlank());
        String mime = record.type() == RecordType.REVISIT
                ? "warc/revisit"
                : AFTER_MEDIA_TYPE.split(record.contentType().orElse(""), 2)[0];
        if (!INDEXED.contains(record.type())) {
            return Outcome.skipped("record-type");
        }
        if (record.http().isEmpty() && mime.equalsIgnoreCase("application/warc-fields")) {
            return Outcome.skipped("warc-fields");
        }
        if (url.isEmpty()) {
            return Outcome.skipped("no-url");
        }
        Optional<String> time = record.date().map(TIMESTAMP::format).filter(digits -> digits.length() == 14);
        if (time.isEmpty()) {
            return reject(record, "no-date", "the record has no date that can be read, and an index needs one.");
        }
        if (record.place().inMember() > 0) {
            // A reader of the index would take the member's first record for this one.
            return reject(
                    record,
                    "not-addressable",
                    "the record does not start a compressed member, so an index cannot point to it; compress the"
                            + " file record by record.");
        }
        OptionalInt status = record.http().map(HttpMessage::status).orElse(OptionalInt.empty());
        StringJoiner json = new StringJoiner(", ", "{", "}");
        add(json, "url", url.get());
        add(json, "mime", mime);
        add(json, "status", status.isPresent() ? Integer.toString(status.getAsInt()) : "");
        add(json, "digest", digest(record));
        add(json, "length", Long.toString(record.length()));
        add(json, "offset", Long.toString(record.offset()));
        add(json, "filename", filename(record.file()));
        return Outcome.of(Surt.of(url.get()) + " " + time.get() + " " + json);
    }

    /** Below an HTTP address a relative name is plain text, as in a list of files, and is escaped when it is resolved. */
    private String filename(String file) {
        if (!file.startsWith(root)) {
            return file;
        }
        String relative = file.substring(root.length());
        return root.startsWith("http")
                ? ESCAPES.matcher(relative)
                        .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)))
                : relative;
    }

    private static void add(StringJoiner json, String name, String value) {
        if (!value.isEmpty()) {
            json.add('"' + name + "\": \""
                    + new String(JsonStringEncoder.getInstance().quoteAsString(value)) + '"');
        }
    }

    /** The crawler's digest comes first, since a revisit finds its original by it. Empty where none can be had. */
    private static String digest(WarcRecord record) {
        String stated = record.header().fields().first("WARC-Payload-Digest").orElse("");
        if (!stated.isEmpty()) {
            return stated.regionMatches(true, 0, SHA1, 0, SHA1.length()) ? stated.substring(SHA1.length()) : stated;
        }
        Payload block = record.block();
        if (record.type() == RecordType.REVISIT || block.truncated().isPresent()) {
            return "";
        }
        Payload body = record.http().map(http -> http.body(block.length())).orElse(block);
        if (body.truncated().equals(Optional.of(Payload.LIMIT))) {
            return "";
        }
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-1");
            body.update(digest);
            return new WarcDigest(digest).base32();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-1.", e);
        }
    }

    private static Outcome<String> reject(WarcRecord record, String reason, String what) {
        return Outcome.rejected(Reject.at(record.file(), record.offset(), record.length(), reason, what)
                .withId(record.id()));
    }
}
