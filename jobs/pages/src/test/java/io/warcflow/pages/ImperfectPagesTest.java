package io.warcflow.pages;

import static io.warcflow.pages.Extracted.all;
import static io.warcflow.pages.Extracted.main;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warcflow.pages.PageOptions.Feature;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Broken and outsize pages keep their text, cost no more than their size, and leave nothing behind. */
class ImperfectPagesTest {
    private static final String ARTICLE =
            "<h1>A walk</h1><p>We set out at low tide, when the sand was still firm, and followed the marker posts north.";

    @Test
    void roleOfOneBodyDoesNotReachTheNextPage() {
        PageExtractor extractor = PageExtractor.create();
        extractor.extract((" ".repeat(999) + "<body role=document>a").getBytes(UTF_8), PageType.HTML, null);

        assertThat(extractor
                        .extract("<p>b".getBytes(UTF_8), PageType.HTML, null)
                        .text())
                .hasToString("b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<video src=a/>", "<audio>", "<select><option>a", "<svg><title>a", "<nav>", "<header>"})
    void unclosedElementDoesNotSwallowTheArticle(String opening) {
        assertThat(main("<p>Welcome</p>" + opening + ARTICLE)).contains("We set out");
    }

    @Test
    void closedPlayerKeepsItsFallbackToItself() {
        assertThat(main("<video><p>No video</p></VIDEO>Text")).isEqualTo("Text");
    }

    @Test
    void pageThatIsAllHiddenOrAllMenuIsNotEmpty() {
        assertThat(main("<app-root style=display:none>" + ARTICLE)).contains("We set out");
        assertThat(main("<header><p><a href=a>Report 2021</a>")).isEqualTo("Report 2021");
        assertThat(main("<span hidden>Loading</span>")).isEmpty();
    }

    @Test
    void secondReadingStillSkipsWhatTheUserNamed() {
        assertThat(Extracted.page("<nav><a href=a>Home</a></nav>" + ARTICLE, PageOptions.DEFAULT.skipping("h1, p"))
                        .text())
                .hasToString("Home");
    }

    @Test
    void selectorTakesNoOtherElementForItsOwn() {
        String html = IntStream.range(0, 30_000)
                .mapToObj(i -> "<x-" + i + ">a</x-" + i + ">")
                .collect(Collectors.joining());

        assertThat(Extracted.page(html, PageOptions.of(Feature.ALL_TEXT).skipping("my-box"))
                        .text()
                        .length())
                .isEqualTo(30_000);
    }

    /** This would take minutes if each entry went through its ancestors. */
    @Test
    void longMenuDeepInThePageIsLeftOut() {
        assertThat(main("<nav>" + "<div>".repeat(120_000) + "<p><a href=a>a</a>".repeat(200_000) + "</nav>Text"))
                .isEqualTo("Text");
    }

    @Test
    void addressesCannotOutgrowThePageWithoutBound() {
        String address = "/" + "a".repeat(4000) + "/";
        String links =
                IntStream.range(0, 5000).mapToObj(i -> "<a href=" + i + ">").collect(Collectors.joining());

        assertThat(all("<a href=" + address + ">" + "<p>a".repeat(5000) + "<p>end", Feature.LINK_ADDRESSES)
                        .length())
                .isBetween(8 << 20, 9 << 20);
        assertThat(Extracted.page("<base href=" + address + ">" + links, PageOptions.of(Feature.OUTLINKS))
                        .links()
                        .size())
                .isBetween(2000, 2100);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<tr><td>a</tr>b", "<td>a</td>b"})
    void strayTextDoesNotRepeatAWideHeader(String row) {
        assertThat(all("<table>" + "<td>a".repeat(2000) + row.repeat(1000), Feature.MARKDOWN)
                        .length())
                .isLessThan(1_500_000);
    }

    @Test
    void rowsStayWholeWhereALongPageIsCutIntoParts() {
        assertThat(all("<table>" + "<tr><td>a<td>b<td>c".repeat(12_000)).lines().distinct())
                .containsOnly("a\tb\tc", "");
    }
}
