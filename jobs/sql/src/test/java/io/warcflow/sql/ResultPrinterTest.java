package io.warcflow.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;

class ResultPrinterTest {
    private final StringWriter out = new StringWriter();
    private final ResultPrinter printer = new ResultPrinter(List.of("a\033", "n"), new PrintWriter(out));

    @Test
    void tableEscapesControlsAndAlignsWideCharacters() throws IOException {
        printer.table(List.of(Row.of("\033[2J\n\u009b", 1), Row.of("お茶", 20)).iterator());

        assertThat(out.toString().lines())
                .containsExactly(
                        "a\\u001b             n",
                        "-----------------  --",
                        "\\u001b[2J\\n\\u009b   1",
                        "お茶               20");
    }

    @Test
    void jsonKeepsValuesAndHoldsNoControls() throws IOException {
        printer.json(List.of(Row.of("\u009b\n", new int[] {1, 2})).iterator());

        assertThat(out.toString()).hasLineCount(1).doesNotContain("\u009b", "\033");
        assertThat(JSON.std.mapFrom(out.toString())).isEqualTo(Map.of("a\033", "\u009b\n", "n", List.of(1, 2)));
    }

    @Test
    void rowsAfterTheMeasuredOnesArePrintedToo() throws IOException {
        printer.table(IntStream.range(0, 1500).mapToObj(i -> Row.of("x", i)).iterator());

        assertThat(out.toString()).hasLineCount(1502).endsWith("1499\n");
    }
}
