package io.warcflow.pages;

import static org.assertj.core.api.Assertions.assertThat;

import io.warcflow.pages.PageOptions.Feature;
import org.junit.jupiter.api.Test;

/** The model's quality is measured by the benchmark. These hold it to what any model must get right. */
class MainContentTest {
    private static final String PAGE = """
            <title>A walk on the dunes</title><header><nav><ul><li><a href=/>Home</a><li><a href=/walks>All walks</a></ul></nav></header>
            <main><article class=post><h1>A walk on the dunes</h1><div class=entry-content>
            <p>We set out at low tide, when the sand was still firm, and followed the marker posts north for about an hour.
            <p>Beyond the second ridge the marram grass gives way to heather, and the wind drops so suddenly that you hear the larks.
            <h2>Distances<a href=#distances>&para;</a></h2><table><tr><th>Leg<th>Kilometres<tr><td>Ridge<td>4</table>
            <p>The way back runs along the dyke. It is longer, but there is a bench halfway, and the view is worth the detour.</div></article>
            <section id=comments><ol class=comment-list><li class=comment><p>Lovely route, thank you for writing it up.<p><a href=#reply>Reply</a></ol></section></main>
            <aside class=sidebar><h3>Related posts</h3><a href=/moor>Over the moor</a></aside>
            <footer><p>© 2024 Example. All rights reserved. <a href=/privacy>Privacy policy</a></footer>
            """;

    @Test
    void keepsTheArticleAndItsTableAndNoFurniture() {
        assertThat(Extracted.main(PAGE))
                .contains(
                        "We set out",
                        "Beyond the second",
                        "Distances\n\n",
                        "Leg\tKilometres\nRidge\t4",
                        "worth the detour.")
                .doesNotContain("All walks", "Over the moor", "rights reserved", "Lovely route");
    }

    @Test
    void commentsOnRequest() {
        assertThat(Extracted.main(PAGE, Feature.COMMENTS))
                .contains("We set out", "Lovely route")
                .doesNotContain("Reply", "rights reserved");
    }

    @Test
    void pageWithOneLineIsNotEmpty() {
        assertThat(Extracted.main("<footer>Closed")).isEqualTo("Closed");
    }
}
