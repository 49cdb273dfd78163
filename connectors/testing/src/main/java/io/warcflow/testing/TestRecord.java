package io.warcflow.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.codec.binary.Base32;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * An immutable WARC record whose id and URL follow from a name. The factories make valid records and fix the block;
 * the {@code with} methods change what surrounds it and check nothing, so they can make quirks and damage.
 *
 * <pre>{@code
 * byte[] archive = Archives.gzipPerRecord(html("home", "<p>Hello"), html("cut", "<p>Bye").withContentLength(9));
 * }</pre>
 */
public final class TestRecord implements Part {
    /** The WARC-Date of every record that does not override it. */
    public static final String DATE = "2024-05-06T07:08:09Z";

    private static final String CRLF = "\r\n";
    private static final String HTTP_RESPONSE = "application/http; msgtype=response";
    private static final byte[] EMPTY = {};

    private record Field(String name, String value) {}

    private record Framing(String version, String newline, String trailer) {}

    private final List<Field> fields;
    private final Framing framing;
    private final byte[] block;
    private final int payloadStart;

    private TestRecord(List<Field> fields, Framing framing, byte[] block, int payloadStart) {
        this.fields = List.copyOf(fields);
        this.framing = framing;
        this.block = block;
        this.payloadStart = payloadStart;
    }

    /** A record of any type, with the block exactly as given. All of the block counts as payload. */
    public static TestRecord of(String type, String name, String contentType, byte[] block) {
        return create(type, name, contentType, "", block);
    }

    public static TestRecord warcinfo(String name) {
        return of("warcinfo", name, "application/warc-fields", utf8("software: warcflow-testing" + CRLF))
                .withoutHeader("WARC-Target-URI");
    }

    public static TestRecord request(String name) {
        String head = httpHead("GET /" + name + " HTTP/1.1", "Host: example.org");
        return create("request", name, "application/http; msgtype=request", head, EMPTY);
    }

    /** A response with exactly the given HTTP header lines, such as {@code "Content-Type: text/plain"}. */
    public static TestRecord response(String name, int status, byte[] body, String... httpHeaders) {
        String statusLine = "HTTP/1.1 " + status + (status == 200 ? " OK" : " Status");
        return create("response", name, HTTP_RESPONSE, httpHead(statusLine, httpHeaders), body);
    }

    public static TestRecord response(String name, int status, String body, String... httpHeaders) {
        return response(name, status, utf8(body), httpHeaders);
    }

    /** A response whose HTTP message the test spells out. See {@link #withPayloadDigestOf} for its digest. */
    public static TestRecord rawResponse(String name, byte[] httpMessage) {
        return of("response", name, HTTP_RESPONSE, httpMessage);
    }

    /** A successful response that carries the markup, as it is, in UTF-8. */
    public static TestRecord html(String name, String markup) {
        byte[] body = utf8(markup);
        return response(name, 200, body, "Content-Type: text/html; charset=utf-8", "Content-Length: " + body.length);
    }

    public static TestRecord resource(String name, String contentType, byte[] content) {
        return of("resource", name, contentType, content);
    }

    public static TestRecord resource(String name, String text) {
        return resource(name, "text/plain; charset=utf-8", utf8(text));
    }

    /** The text of the response of the same name, as in a WET file. */
    public static TestRecord conversion(String name, String text) {
        return of("conversion", name, "text/plain", utf8(text)).withHeader("WARC-Refers-To", idField("response", name));
    }

    /** A later visit that found the original's payload again. */
    public static TestRecord revisit(String name, TestRecord original) {
        return create("revisit", name, HTTP_RESPONSE, httpHead("HTTP/1.1 200 OK"), EMPTY)
                .withUrl(original.url())
                .withHeader("WARC-Profile", "http://netpreserve.org/warc/1.1/revisit/identical-payload-digest")
                .withHeader("WARC-Refers-To", "<" + original.id() + ">")
                .withPayloadDigestOf(original.payload());
    }

    /** Sets a header field in place of all fields of that name. */
    public TestRecord withHeader(String name, String value) {
        return withoutHeader(name).withExtraHeader(name, value);
    }

    /** Appends a header field, even if its name is already there. */
    public TestRecord withExtraHeader(String name, String value) {
        List<Field> more = new ArrayList<>(fields);
        more.add(new Field(name, value));
        return new TestRecord(more, framing, block, payloadStart);
    }

    public TestRecord withoutHeader(String name) {
        List<Field> rest =
                fields.stream().filter(f -> !f.name().equalsIgnoreCase(name)).toList();
        return new TestRecord(rest, framing, block, payloadStart);
    }

    public TestRecord withUrl(String url) {
        return withHeader("WARC-Target-URI", url);
    }

    public TestRecord withDate(String date) {
        return withHeader("WARC-Date", date);
    }

    /** Declares a length, whatever the block's real one is. */
    public TestRecord withContentLength(long length) {
        return withHeader("Content-Length", Long.toString(length));
    }

    /** Sets what follows {@code WARC/}, such as {@code 0.17}. The default is {@code 1.1}. */
    public TestRecord withVersion(String version) {
        return with(new Framing(version, framing.newline(), framing.trailer()));
    }

    /** Ends the WARC header's lines with a bare LF. The block and the trailer stay as they are. */
    public TestRecord withLfHeaders() {
        return with(new Framing(framing.version(), "\n", framing.trailer()));
    }

    /** Sets what follows the block in place of two CRLFs. */
    public TestRecord withTrailer(String trailer) {
        return with(new Framing(framing.version(), framing.newline(), trailer));
    }

    /** Adds SHA-1 digests of the block and, unless the record has one already, of {@link #payload()}. */
    public TestRecord withDigests() {
        TestRecord digested = withHeader("WARC-Block-Digest", sha1(block));
        return header("WARC-Payload-Digest").isPresent() ? digested : digested.withPayloadDigestOf(payload());
    }

    /** Sets the payload digest, for a body that is chunked or part of a raw message, or to make the digest wrong. */
    public TestRecord withPayloadDigestOf(byte[] payload) {
        return withHeader("WARC-Payload-Digest", sha1(payload));
    }

    /** The record's id without its angle brackets. Records of one name and different types have different ids. */
    public String id() {
        return required("WARC-Record-ID").replaceAll("^<|>$", "");
    }

    public String url() {
        return required("WARC-Target-URI");
    }

    public String type() {
        return required("WARC-Type");
    }

    /** The first header field of that name. */
    public Optional<String> header(String name) {
        return fields.stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .map(Field::value)
                .findFirst();
    }

    public byte[] block() {
        return block.clone();
    }

    /** The body or content as it was given to the factory, with no coding undone. */
    public byte[] payload() {
        return Arrays.copyOfRange(block, payloadStart, block.length);
    }

    @Override
    public byte[] bytes() {
        return Archives.concat(headerBytes(), block, trailerBytes());
    }

    @Override
    public String toString() {
        return new String(headerBytes(), UTF_8);
    }

    byte[] headerBytes() {
        StringBuilder header = new StringBuilder("WARC/" + framing.version() + framing.newline());
        for (Field field : fields) {
            header.append(field.name()).append(": ").append(field.value()).append(framing.newline());
        }
        return utf8(header.append(framing.newline()).toString());
    }

    byte[] trailerBytes() {
        return utf8(framing.trailer());
    }

    private TestRecord with(Framing changed) {
        return new TestRecord(fields, changed, block, payloadStart);
    }

    private String required(String name) {
        return header(name).orElseThrow(() -> new IllegalStateException("This record has no " + name + ":\n" + this));
    }

    private static TestRecord create(String type, String name, String contentType, String httpHead, byte[] payload) {
        byte[] block = Archives.concat(utf8(httpHead), payload);
        List<Field> fields = List.of(
                new Field("WARC-Type", type),
                new Field("WARC-Record-ID", idField(type, name)),
                new Field("WARC-Date", DATE),
                new Field("WARC-Target-URI", "https://example.org/" + name),
                new Field("Content-Type", contentType),
                new Field("Content-Length", Integer.toString(block.length)));
        return new TestRecord(fields, new Framing("1.1", CRLF, CRLF + CRLF), block, block.length - payload.length);
    }

    private static String httpHead(String startLine, String... headers) {
        return startLine + CRLF + String.join(CRLF, headers) + (headers.length == 0 ? "" : CRLF) + CRLF;
    }

    private static String idField(String type, String name) {
        return "<urn:uuid:" + UUID.nameUUIDFromBytes(utf8(type + " " + name)) + ">";
    }

    private static String sha1(byte[] bytes) {
        return "sha1:" + new Base32().encodeToString(DigestUtils.sha1(bytes));
    }

    private static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }
}
