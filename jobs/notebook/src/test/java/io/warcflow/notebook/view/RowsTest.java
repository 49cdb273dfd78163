package io.warcflow.notebook.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warcflow.files.Outcome;
import io.warcflow.files.UsageException;
import io.warcflow.files.lines.Line;
import io.warcflow.pages.Page;
import io.warcflow.pages.Text;
import io.warcflow.warc.WarcHeader;
import io.warcflow.warc.WarcRecord;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.types.RowUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

final class RowsTest {
    private record Count(String word, @Nullable Number count) {}

    static class Named {
        public String name = "a";
    }

    static final class Pojo extends Named {
        public int size = 3;
    }

    @Test
    void recordsBecomeColumnsWithNumbersOnTheRight() {
        assertThat(rows(new Count("the", 1200), new Count("日本", 7), new Count("x", null)))
                .hasToString("""
                word  count
                the    1200
                日本      7
                x      null""");
    }

    @Test
    void decimalPointsLineUp() {
        assertThat(rows(1.5, 100.0, 0.1 + 0.2, 1 / 3.0, 12345678.0).toString().lines())
                .containsExactly(
                        "          value",
                        "       1.5\u2007\u2007\u2007\u2007\u2007",
                        "     100\u2008\u2007\u2007\u2007\u2007\u2007\u2007",
                        "       0.3\u2007\u2007\u2007\u2007\u2007",
                        "       0.333333",
                        "12345678\u2008\u2007\u2007\u2007\u2007\u2007\u2007");
    }

    @Test
    void eachKindOfValueHasItsColumns() {
        Row named = RowUtils.createRowWithNamedPositions(
                RowKind.DELETE, new Object[] {"h"}, new LinkedHashMap<>(Map.of("host", 0)));

        assertThat(Fields.of(new Pojo())).hasToString("{name=a, size=3}");
        assertThat(Fields.of(Tuple2.of("a", 1))).hasToString("{f0=a, f1=1}");
        assertThat(Fields.of(Row.of("a", 1))).hasToString("{f0=a, f1=1}");
        assertThat(Fields.of(named)).hasToString("{(change)=-D, host=h}");
        assertThat(Fields.of(Map.of(1, 2))).hasToString("{1=2}");
        assertThat(Fields.of(Instant.EPOCH)).hasToString("{value=1970-01-01T00:00:00Z}");
        assertThat(Fields.of(null)).hasToString("{value=null}");
        assertThat(Fields.of(Outcome.of(Line.of("f", 4, "hi"))))
                .hasToString("{outcome=value, text=hi, file=f, offset=4, length=2}");
        assertThat(Fields.of(Outcome.skipped("empty"))).hasToString("{outcome=skipped, reason=empty}");
        assertThat(rows(new int[] {1, 2}, new byte[9])).hasToString("value\n[1, 2]\n9 bytes");
    }

    @Test
    void archiveRecordsAndPagesShowWhatTheyHold() {
        byte[] block = "HTTP/1.1 404 Gone\r\nContent-Type: text/html\r\n\r\n".getBytes(UTF_8);
        String header = "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: http://a.example/\r\n"
                + "Content-Type: application/http; msgtype=response\r\nContent-Length: " + block.length + "\r\n\r\n";
        WarcRecord record = WarcRecord.wrap(
                new WarcRecord.Place("f", 7, 9, 0),
                WarcHeader.wrap(header.getBytes(UTF_8)),
                block,
                new WarcRecord.Decoding(false, true, 100));

        assertThat(Fields.of(record))
                .hasToString(
                        "{type=response, url=http://a.example/, date=null, status=404, contentType=text/html, file=f, offset=7, length=9}");
        assertThat(rows(new Page("Title", Text.of("Words"), "en", null, null, null, List.of()))
                        .toString())
                .contains("Title  Words  en");
    }

    @Test
    void markupAndControlCharactersStayText() {
        Rows rows = rows(Map.of("<b>", "<script>\"&\033[2J\n\u202e"));

        assertThat(rows.html())
                .contains("&lt;b&gt;", "&lt;script&gt;&quot;&amp;")
                .doesNotContain("<script", "<b>");
        assertThat(rows).hasToString("<b>\n<script>\"&\\u001b[2J\\n\\u202e");
    }

    @Test
    void longValuesAreCutBetweenCharacters() {
        assertThat(rows("😀".repeat(81))).hasToString("value\n" + "😀".repeat(79) + "…");
        assertThat(rows("x".repeat(80)).toString()).doesNotContain("…");
    }

    @Test
    void rowsThatAreNotDrawnAreCounted() {
        Rows rows = Rows.of(IntStream.range(0, 1051).boxed().toList(), true);

        assertThat(rows.values()).hasSize(1051);
        assertThat(rows.toString()).hasLineCount(52).endsWith("Not shown: 1,001 more rows.");
        assertThat(rows.bar("value", "value").toString()).endsWith("Not shown: 1,001 more rows.");
    }

    @Test
    void allThatComesFromAPartialResultSaysSo() {
        Rows top = Rows.of(List.of(1, 2, 3), false).sortedBy("value").top(2);

        for (Shown shown : List.of(top, top.bar("value", "value"), top.histogram("value"))) {
            assertThat(List.of(shown.html(), shown.toString()))
                    .allMatch(text -> text.contains("a limit stopped it after 3 rows"));
        }
    }

    @Test
    void sortsMixedNumbersExactlyWithNullsLast() {
        Rows rows = rows(null, 2, Long.MAX_VALUE - 1, Double.NaN, 2.5f, Long.MAX_VALUE, Double.NEGATIVE_INFINITY);

        assertThat(rows.sortedBy("value").values().toArray())
                .containsExactly(
                        Long.MAX_VALUE, Long.MAX_VALUE - 1, 2.5f, 2, Double.NEGATIVE_INFINITY, null, Double.NaN);
        assertThat(rows.ascendingBy("value").top(2).values().toArray()).containsExactly(Double.NEGATIVE_INFINITY, 2);
    }

    @Test
    void wrongColumnIsRefused() {
        Rows rows = rows(new Count("a", 1));

        assertThatThrownBy(() -> rows.sortedBy("cnt"))
                .isInstanceOf(UsageException.class)
                .hasMessage("There is no column 'cnt'. The columns are: word, count.");
        assertThatThrownBy(() -> rows.histogram("word")).hasMessageContaining("needs numbers");
    }

    @Test
    void emptyResultIsNoError() {
        assertThat(rows().sortedBy("count").top(5).bar("word", "count").html()).contains("No rows.");
        assertThat(rows().histogram("count")).hasToString("No rows.");
    }

    @Test
    void terminalBarsAreInProportion() {
        assertThat(rows(new Count("a", 8), new Count("b", -1), new Count("c", null))
                        .bar("word", "count")
                        .toString()
                        .lines())
                .containsExactly(
                        "word  count",
                        "a         8  " + "█".repeat(40),
                        "b        -1  ░░░░░",
                        "Left out: 1 row without a finite number.");
    }

    @Test
    void numberOnABoundStartsARange() {
        assertThat(rows(0.0, 0.3, 1.9).histogram("value").toString())
                .containsPattern("0.3 to <0.4 +1")
                .containsPattern("0.2 to <0.3 +0");
    }

    @Test
    void histogramCountsEachNumberOnce() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            double scale = Math.pow(10, random.nextInt(40) - 20);
            List<BigDecimal> numbers = random.doubles(1 + random.nextInt(50), -scale, scale)
                    .mapToObj(BigDecimal::valueOf)
                    .toList();

            List<Chart.Bar> bars = Bins.of(numbers);

            assertThat(bars).hasSizeBetween(1, 21);
            assertThat(bars.stream().mapToInt(bar -> bar.value().intValue()).sum())
                    .isEqualTo(numbers.size());
        }
    }

    @Test
    void labelsWithoutAFontAreLeftToTheBrowser() {
        // No font has a glyph for a code point that Unicode leaves unassigned.
        assertThat(rows(new Count("<\u0378", 1)).bar("word", "count").html())
                .contains("&lt;\u0378", "█")
                .doesNotContain("<img");
    }

    @Test
    void equalLabelsAreNumbered() {
        assertThat(Picture.distinct(List.of("a", "a (2)", "a"))).containsExactly("a", "a (2)", "a (3)");
    }

    private static Rows rows(@Nullable Object... values) {
        return Rows.of(Arrays.asList(values), true);
    }
}
