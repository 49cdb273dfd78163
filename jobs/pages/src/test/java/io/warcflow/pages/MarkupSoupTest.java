package io.warcflow.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warcflow.pages.PageOptions.Feature;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The markup of code, formulas and marks makes the extractor rewrite text, which no order of it may break. */
@Tag("slow")
class MarkupSoupTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 5000);
    private static final List<String> PIECES = List.of(
            ("<pre>|</pre>|<code>|</code>|<br>|<p>|<div>|</div>|<span>|</span>|<b>|</b>|<sup>|</sup>|<sub>|</sub>"
                            + "|<a href=#a>|</a>|<span class=ln>|<div class=cm-line>|<div class=code>|<div style=white-space:pre>|<span style=white-space:pre-wrap>"
                            + "|<table>|<table class=source>|<tr>|<td>|<td class=blob-code>|</table>|<ol reversed>|<li>|</ol>|<nav>|</nav>|<h2>|<div class=post>"
                            + "|<math><mi>é</mi></math>|<span class=katex>|<script type=math/tex>é</script>|<img alt=é>|<img class=tex alt=é>"
                            + "|$|$$|\\(|\\)|\\[|\\]|\\|^|1|2|3|\n| |&nbsp;|é|庭|word")
                    .split("\\|", -1));

    @Test
    void anyMixtureGivesWellFormedText() {
        Random random = new Random(1);
        List<PageExtractor> extractors = List.of(
                PageExtractor.create(),
                PageExtractor.create(PageOptions.of(Feature.ALL_TEXT)),
                PageExtractor.create(PageOptions.of(Feature.MARKDOWN, Feature.ALT_TEXTS, Feature.LINK_ADDRESSES)));
        for (int round = 0; round < ROUNDS; round++) {
            StringBuilder html = new StringBuilder();
            random.ints(1 + random.nextInt(40), 0, PIECES.size()).forEach(piece -> html.append(PIECES.get(piece)));
            for (PageExtractor extractor : extractors) {
                assertThat(textOf(extractor, html.toString()))
                        .as(html.toString())
                        .doesNotContain("\uFFFD", "\0");
            }
        }
    }

    /** The reader lends its buffer, in which earlier records still stand after the page. */
    @Test
    void bytesAfterThePageDoNotCount() {
        Random random = new Random(2);
        PageExtractor extractor = PageExtractor.create();
        for (int round = 0; round < ROUNDS; round++) {
            StringBuilder html = new StringBuilder();
            random.ints(40, 0, PIECES.size()).forEach(piece -> html.append(PIECES.get(piece)));
            byte[] buffer =
                    html.toString().replaceAll("=([\\w-]+)>", "=\"$1\">").getBytes(UTF_8);
            int end = random.nextInt(buffer.length);

            assertThat(extractor.extract(buffer, 0, end, PageType.HTML, null, null))
                    .as("%s up to %d", html, end)
                    .isEqualTo(extractor.extract(Arrays.copyOf(buffer, end), PageType.HTML, null));
        }
    }

    /** A selector sends every element through all rules, which most elements are otherwise spared. */
    @Test
    void noRuleIsMissedForAnElementThatLooksPlain() {
        Random random = new Random(4);
        io.warcflow.pages.html.Tag[] tags = io.warcflow.pages.html.Tag.values();
        PageExtractor plain = PageExtractor.create();
        PageExtractor ruled = PageExtractor.create(PageOptions.DEFAULT.skipping("no-such-element"));
        for (int round = 0; round < 4 * ROUNDS; round++) {
            // Few kinds of tag in each page, so that they meet.
            int[] kinds = random.ints(3, 0, tags.length).toArray();
            StringBuilder html = new StringBuilder();
            for (int piece = 0; piece < 12; piece++) {
                String name = tags[kinds[random.nextInt(kinds.length)]].name().toLowerCase(Locale.ROOT);
                html.append(random.nextInt(3) == 0 ? "</" : "<").append(name).append(">word" + piece);
                html.append(random.nextBoolean() ? PIECES.get(random.nextInt(PIECES.size())) : "");
            }

            assertThat(textOf(plain, html.toString())).as(html.toString()).isEqualTo(textOf(ruled, html.toString()));
        }
    }

    /** Usual names with double quotes are read by a shorter way than all others. */
    @Test
    void anAttributeIsFoundHoweverItIsWritten() {
        Random random = new Random(3);
        for (int round = 0; round < 500; round++) {
            String name = "data-abcdefghijklmnopqrstu9".substring(0, 1 + random.nextInt(27));
            String written = random.nextBoolean() ? name : name.toUpperCase(Locale.ROOT);
            String before =
                    List.of(" ", "\n", "  ", " id=a ", " title=\"a>b\" ").get(random.nextInt(5));
            String value = List.of("=\"x\"", "='x'", "=x", " = \"x\"").get(random.nextInt(4));
            String html =
                    "<p" + before + written + value + ">skipped</p><p " + name + "z=\"x\">kept</p><!-- padding -->";

            assertThat(textOf(
                            PageExtractor.create(
                                    PageOptions.of(Feature.ALL_TEXT).skipping("[" + name + "=x]")),
                            html))
                    .as(html)
                    .isEqualTo("kept");
        }
    }

    @Test
    void ofTwoAttributesWithOneNameTheFirstCounts() {
        String html = "<p style='color:red' style='display:none'>shown<p style='display:none' style=''>hidden";

        assertThat(Extracted.all(html)).isEqualTo("shown");
    }

    @Test
    void longNamesThatDifferInTwoLettersAreToldApart() {
        StringBuilder html = new StringBuilder();
        for (char first = 'a'; first <= 'z'; first++) {
            for (char second = 'a'; second <= 'z'; second++) {
                html.append("<p data-" + first + "-x-" + second + "=\"\">" + first + second);
            }
        }
        var skipping = PageExtractor.create(PageOptions.of(Feature.ALL_TEXT).skipping("[data-b-x-b]"));

        assertThat(textOf(skipping, html.toString()).split("\n\n", -1))
                .hasSize(26 * 26 - 1)
                .doesNotContain("bb");
    }

    /** Each would take minutes if an element made the extractor read the rest of the page again. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "<span class=katex>a",
                "<ol reversed><li>a",
                "<sup>1",
                "<pre><b>1\n",
                "\\(a ",
                "\\begin{align} ",
                "$$a<br>",
                "<table><tr><td>1",
                "<div><code>a\n",
                "<s>a",
                "<math><mrow>"
            })
    void repeatedOpeningCostsNoMoreThanItsSize(String opening) {
        String text =
                textOf(PageExtractor.create(PageOptions.of(Feature.ALL_TEXT)), opening.repeat(100_000) + "<p>end");

        assertThat(text).contains("end");
    }

    private static String textOf(PageExtractor extractor, String html) {
        try {
            return extractor
                    .extract(html.getBytes(UTF_8), PageType.HTML, "text/html;charset=utf-8")
                    .text()
                    .toString();
        } catch (RuntimeException e) {
            throw new AssertionError(html, e);
        }
    }
}
