package io.warcflow.files.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.core.fs.local.LocalDataOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLinesTest {
    @ParameterizedTest
    @ValueSource(strings = {"a\nb\r\0\"\\", "ü語😀", "a\ud83db", "a\ud83d", "\ude00\ud83d"})
    void anyTextStaysOnItsLineAndReadsBack(String text, @TempDir Path root) throws IOException {
        Path rows = root.resolve("rows");
        try (var file = new LocalDataOutputStream(rows.toFile())) {
            BulkWriter<String> writer = JsonLines.<String>format(
                            (value, json) -> json.writeStringField("t", value), Compression.NONE)
                    .writers()
                    .create(file);
            writer.addElement(text);
            writer.finish();
        }
        assertThat(JSON.std.mapFrom(Files.readString(rows))).isEqualTo(Map.of("t", text));
        assertThat(Files.readString(rows)).endsWith("}\n").hasLineCount(1);
    }
}
