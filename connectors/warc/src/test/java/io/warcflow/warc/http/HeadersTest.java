package io.warcflow.warc.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.warcflow.warc.http.Headers.Field;
import org.junit.jupiter.api.Test;

class HeadersTest {
    private static Headers headers(String lines) {
        return Headers.wrap(Bodies.bytes("A: before\n" + lines + "A: after\n"), 10, 10 + lines.length());
    }

    @Test
    void namesMatchWholeAndInAnyCaseWithRepeatsKept() {
        Headers headers = headers("Ab: 0\r\na: 1\r\nA :\t2 \n");
        assertThat(headers.first("A")).contains("1");
        assertThat(headers.all("a")).containsExactly("1", "2");
        assertThat(headers.first("B")).isEmpty();
    }

    @Test
    void continuationsAreJoinedAndStrayLinesLeftOut() {
        assertThat(headers("A: one\r\n b: two\r\nstray\r\nC:\r\nD: cut").fields())
                .containsExactly(new Field("A", "one b: two"), new Field("C", ""), new Field("D", "cut"));
    }
}
