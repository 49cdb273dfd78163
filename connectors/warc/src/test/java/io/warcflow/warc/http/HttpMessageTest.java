package io.warcflow.warc.http;

import static io.warcflow.warc.http.Bodies.LIMIT;
import static io.warcflow.warc.http.Bodies.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpMessageTest {
    private static HttpMessage parse(String block) {
        return HttpMessage.parseResponse(bytes(block));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 200 OK\r\nA: b\r\n\r\n",
                "HTTP/2 200\r\na: b\r\n\r\n",
                "http/1.0  200 ok\nA: b\n\n",
                "\r\n\nHTTP/1.1 200 OK\r\nA: b\r\n\r\n",
                "HTTP/1.1 200 OK\r\nstray line\r\nA: b\r\n\r\n",
                "HTTP/1.1 200 OK\r\nA: b\r\n",
                "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Hints\r\nA: c\r\n\r\nHTTP/1.1 200 OK\r\nA: b\r\n\r\n"
            })
    void quirkyHeadsAreRead(String head) {
        HttpMessage message = parse(head + "<p>\n\nbody");
        assertThat(HttpMessage.startsResponse(bytes(head))).isTrue();
        assertThat(message.status()).hasValue(200);
        assertThat(message.method()).isEmpty();
        assertThat(message.headers().all("A")).containsExactly("b");
        assertThat(message.bodyOffset()).isEqualTo(head.length());
        assertThat(message.payload(LIMIT).stream()).hasContent("<p>\n\nbody");
    }

    @Test
    void aBlockWithoutAHeadIsAllBody() {
        assertThat(HttpMessage.startsResponse(bytes("\nA: b\n\nc"))).isFalse();
        assertThat(parse("\nA: b\n\nc").status()).hasValue(200);
        assertThat(parse("\nA: b\n\nc").payload(LIMIT).bytes()).isEqualTo(bytes("\nA: b\n\nc"));
    }

    @Test
    void switchingProtocolsIsFinal() {
        assertThat(parse("HTTP/1.1 101 Go\r\n\r\nHTTP/1.1 200 OK\r\n\r\n").status())
                .hasValue(101);
    }

    @Test
    void aCutHeadKeepsItsFields() {
        HttpMessage message = parse("HTTP/1.1 404 No\r\nA: b\r\nContent-Ty");
        assertThat(message.startLine()).isEqualTo("HTTP/1.1 404 No");
        assertThat(message.headers().first("A")).contains("b");
        assertThat(message.payload(LIMIT).length()).isZero();
        assertThat(message.payload(LIMIT).truncated()).contains(Payload.ENDS_EARLY);
        assertThat(parse("HTTP/1.1 20").status()).isEmpty();
    }

    @Test
    void aRequestHasAMethodAndNoStatus() {
        HttpMessage message = HttpMessage.parseRequest(bytes("POST /a HTTP/1.1\r\nContent-Length: 3\r\n\r\nq=1"));
        assertThat(message.method()).contains("POST");
        assertThat(message.status()).isEmpty();
        assertThat(message.payload(LIMIT).stream()).hasContent("q=1");
    }

    @Test
    void onlyABodyShorterThanItsLengthIsFlagged() {
        assertThat(parse("HTTP/1.1 200 OK\nContent-Length: 4\n\nabc")
                        .body(LIMIT)
                        .truncated())
                .contains(Payload.ENDS_EARLY);
        assertThat(parse("HTTP/1.1 304 Same\nContent-Length: 4\n\n")
                        .payload(LIMIT)
                        .truncated())
                .isEmpty();
        Payload longer = parse("HTTP/1.1 200 OK\nContent-Length: 2\n\nabc").payload(LIMIT);
        assertThat(longer.stream()).hasContent("abc");
        assertThat(longer.truncated()).isEmpty();
    }
}
