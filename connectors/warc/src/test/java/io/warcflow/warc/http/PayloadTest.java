package io.warcflow.warc.http;

import static io.warcflow.warc.http.Bodies.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.List;
import org.junit.jupiter.api.Test;

class PayloadTest {
    @Test
    void everyViewShowsJustTheSliceAndNoneCanChangeIt() throws Exception {
        Payload payload = Payload.of(bytes("..abc.."), 2, 5, 3);
        payload.bytes()[0] = 0;
        MessageDigest digest = MessageDigest.getInstance("SHA-1");
        payload.update(digest);

        assertThat(digest.digest()).isEqualTo(digest.digest(bytes("abc")));
        assertThat(payload.stream()).hasContent("abc");
        assertThat(payload.buffer().clear()).isEqualTo(ByteBuffer.wrap(bytes("abc")));
        assertThat(payload.buffer().isReadOnly()).isTrue();
        assertThat(payload.truncated()).isEmpty();
    }

    @Test
    void lendsItsOwnArrayWithTheBoundsOfTheSlice() {
        byte[] block = bytes("..abc..");
        List<Object> lent = Payload.of(block, 2, 5, 2).lend((array, from, to) -> List.of(array, from, to));

        assertThat(lent.get(0)).isSameAs(block);
        assertThat(lent).endsWith(2, 4);
    }

    @Test
    void aCutIsFlaggedAndTheReasonCanBeReplaced() {
        Payload payload = Payload.of(bytes("..abc.."), 2, 5, 2);
        assertThat(payload.truncatedBy("time").truncated()).contains("time");
        assertThat(payload.truncatedBy("time").bytes()).isEqualTo(bytes("ab"));
        assertThat(payload.truncated()).contains(Payload.LIMIT);
    }
}
