package io.warcflow.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageExtractorTest {
    private static Page extract(String page, PageType type) {
        return PageExtractor.create().extract(page.getBytes(UTF_8), type, null);
    }

    private static String text(String html) {
        return extract(html, PageType.HTML).text();
    }

    @Test
    void keepsParagraphsLinesAndCells() {
        assertThat(text("<h1>A</h1><p> b\n <i>c</i>d<br>e<ul><li>f<li>g</ul><table><tr><td>h<td>i<tr><td>j</table>"))
                .isEqualTo("A\n\nb cd\ne\n\nf\ng\n\nh\ti\nj");
    }

    @Test
    void keepsPreformattedText() {
        assertThat(text("a<pre>\nif x:\r\n    <b>y</b>\n</pre>b")).isEqualTo("a\n\nif x:\n    y\n\nb");
    }

    @Test
    void leavesOutWhatIsNotShown() {
        assertThat(
                        text(
                                "<body hidden>a<script>1</script><style>2</style><template>3</template><p hidden>4</p><i style='DISPLAY: none'>5</i><!--6-->b"))
                .isEqualTo("ab");
    }

    @Test
    void titleIsTheFirstOutsideSvg() {
        assertThat(extract("<svg><title>icon</title></svg><title> A &amp;\n B</title><title>C</title>", PageType.HTML))
                .isEqualTo(new Page("A & B", "", null));
    }

    @Test
    void selfClosedXhtmlElementsSwallowNothing() {
        assertThat(extract(
                        "<head><title/><script src='a'/><style/></head><body><iframe/><p>a</p></body>", PageType.XHTML))
                .isEqualTo(new Page("", "a", null));
    }

    @Test
    void xhtmlCharacterDataIsText() {
        assertThat(extract("<p><![CDATA[a > b]]></p>", PageType.XHTML).text()).isEqualTo("a > b");
    }

    @Test
    void plainTextLosesOnlyItsMarkReturnsAndNuls() {
        assertThat(extract("\uFEFF <b>a\0\r\n\r\n\r\nb 😀\n", PageType.TEXT).text())
                .isEqualTo(" <b>a\n\n\nb 😀\n");
    }

    @Test
    void deepNestingKeepsItsText() {
        assertThat(text("<div>".repeat(100_000) + "deep")).isEqualTo("deep");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<title>@</title>",
                "<p>@</p>",
                "<pre>@</pre>",
                "<script>@</script>",
                "<!--@-->",
                "<?php @>",
                "<p hidden>@</p>",
                "<img alt=\"@\">",
                "<img alt='@<p>@'>",
                "<table><tr><td>@<td>@<tr><td>@</table>",
                "<svg><title>@</title></svg>",
                "<ul><li>@<ul><li>@</ul></ul>",
                "<textarea>@</textarea>",
                "<xmp>@</xmp>",
                "<template><p>@</template>"
            })
    void pieceSizeDoesNotChangeTheResult(String shape) {
        String filler = "one &amp; two\r\n 😀 three".repeat(20);
        byte[] page = ("<p>before</p>" + shape.replace("@", filler) + "<p>after</p>").getBytes(UTF_8);
        Page whole = PageExtractor.create().extract(page, PageType.HTML, null);

        assertThat(whole.text()).startsWith("before").endsWith("after");
        for (int size = 100; size < 200; size++) {
            assertThat(new JsoupExtractor(size).extract(page, PageType.HTML, null))
                    .as("size %d", size)
                    .isEqualTo(whole);
        }
    }

    @Test
    void anyInputGivesWellFormedText() {
        String[] parts =
                ("< > </ / <!-- --> <![CDATA[ ]]> <? \" ' = & &#0; &#xD800; &#xDC00; \0 \r 😀 a <a <p> <b> </b> <table> <td> <svg>"
                                + " <math> <select> <template> </template> <title> <script> <pre> <frameset> </body> <meta charset")
                        .split(" ", -1);
        var random = new Random(1);
        var types = List.of(PageType.values());
        for (int round = 0; round < 3000; round++) {
            var soup = new StringBuilder();
            random.ints(60, 0, parts.length).forEach(part -> soup.append(parts[part]));
            byte[] bytes = soup.toString().getBytes(UTF_8);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();

            Page page = new JsoupExtractor(64 + random.nextInt(300))
                    .extract(bytes, types.get(round % 3), round % 7 == 0 ? "text/html;charset=utf-16" : null);

            assertThat((page.title() + " " + page.text()).codePoints())
                    .noneMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE);
        }
    }
}
