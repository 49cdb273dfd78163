package io.warcflow.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.warcflow.pages.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTextTest {
    private static final List<String> PIECES = List.of(
            "plain words ", "a", "!", "#", "[", "]", "/", "\"", "\\", "\n", "\t", "\u007F", "é", "¢", "ܜ", "庭", "🙂");

    @Test
    void anyTextIsWrittenAsJacksonWritesIt() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 10_000; round++) {
            String control = round % 4 == 0 ? Character.toString(1 + random.nextInt(31)) : "";
            assertWrittenAsByJackson(mixture(random) + control + mixture(random));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {(1 << 17) - 1, 1 << 17, (1 << 17) + 1})
    void aLongTextOfOnlyQuotesIsWrittenWhole(int length) throws IOException {
        assertWrittenAsByJackson("\"".repeat(length));
    }

    private static String mixture(Random random) {
        return random.ints(random.nextInt(12), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    private static void assertWrittenAsByJackson(String text) throws IOException {
        byte[] utf8 = text.getBytes(UTF_8);
        var ours = new ByteArrayOutputStream();
        var jacksons = new ByteArrayOutputStream();
        JsonFactory factory = new JsonFactory();
        try (JsonGenerator json = factory.createGenerator(ours)) {
            JsonText.write(Text.ofUtf8(utf8), json);
        }
        try (JsonGenerator json = factory.createGenerator(jacksons)) {
            json.writeUTF8String(utf8, 0, utf8.length);
        }
        assertThat(ours.toString(UTF_8)).isEqualTo(jacksons.toString(UTF_8));
    }
}
