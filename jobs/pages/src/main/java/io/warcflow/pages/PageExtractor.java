package io.warcflow.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warcflow.pages.PageOptions.Feature;
import io.warcflow.pages.charset.CharsetLabels;
import io.warcflow.pages.charset.PageCharset;
import io.warcflow.pages.charset.Syntax;
import io.warcflow.pages.content.ContentModel;
import io.warcflow.pages.content.MainContent;
import io.warcflow.pages.html.Addresses;
import io.warcflow.pages.html.Characters;
import io.warcflow.pages.html.HtmlReader;
import io.warcflow.pages.html.MetadataListener;
import io.warcflow.pages.html.Outline;
import io.warcflow.pages.html.Utf8Buffer;
import io.warcflow.pages.text.TextWriter;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the main text of pages, and what they state of themselves. An instance is for one thread, and reuses its memory.
 *
 * <pre>{@code
 * var extractor = PageExtractor.create();
 * Optional<Page> page = PageType.of(contentType).map(type -> extractor.extract(bytes, type, contentType));
 * }</pre>
 *
 * <p>Time and memory are linear in the page's size. To keep them so, elements deeper than 131,072 become siblings, a tag's
 * attributes beyond 256 may be ignored, and links hold at most 50,000 addresses of up to 4,096 characters.
 */
public final class PageExtractor {
    private final Utf8Buffer out = new Utf8Buffer();
    private final Utf8Buffer recoded = new Utf8Buffer();
    private final HtmlReader reader;
    private final TextWriter writer;
    private final @Nullable MainContent mainContent;

    private Addresses addresses = new Addresses(null);
    private Statements statements = new Statements();
    private boolean[] kept = {};
    private boolean keepsAll;

    private PageExtractor(PageOptions options, Supplier<ContentModel> model) {
        reader = new HtmlReader(options.forOutline(), this::write);
        writer = new TextWriter(out, options.has(Feature.MARKDOWN));
        mainContent =
                options.has(Feature.ALL_TEXT) ? null : new MainContent(model.get(), options.has(Feature.COMMENTS));
    }

    /** An extractor of the main content, as plain text. */
    public static PageExtractor create() {
        return create(PageOptions.DEFAULT);
    }

    public static PageExtractor create(PageOptions options) {
        return new PageExtractor(options, ContentModel::shipped);
    }

    /** An extractor with a model that has been trained on other pages. */
    public static PageExtractor create(PageOptions options, ContentModel model) {
        return new PageExtractor(options, () -> model);
    }

    /** Reads a page whose address is not known. */
    public Page extract(byte[] bytes, PageType type, @Nullable String contentType) {
        return extract(bytes, 0, bytes.length, type, contentType, null);
    }

    /**
     * Reads one page, and neither changes nor keeps its bytes. What cannot be decoded becomes U+FFFD.
     *
     * @param contentType the raw Content-Type header, for its charset
     * @param url the page's address, against which its links are resolved
     * @throws TextTooLargeException if the page or its text, in UTF-8, would not fit into the heap
     */
    public Page extract(
            byte[] bytes, int from, int to, PageType type, @Nullable String contentType, @Nullable String url) {
        try {
            addresses = new Addresses(url, to - from);
            Charset charset = PageCharset.of(bytes, from, to, type.syntax(), contentType);
            statements = new Statements(url);
            return PageCharset.inUtf8(
                    bytes, from, to, charset, recoded, (page, start, end) -> read(page, start, end, type, charset));
        } catch (Utf8Buffer.FullException e) {
            throw new TextTooLargeException(Utf8Buffer.LARGEST);
        } finally {
            statements = new Statements();
            out.clear();
            recoded.clear();
        }
    }

    /** A page of HTML as the extractor sees it: in UTF-8, whatever charset it came in, though perhaps not well-formed. */
    public static byte[] inUtf8(byte[] html, @Nullable String contentType) {
        Charset charset = PageCharset.of(html, 0, html.length, Syntax.HTML, contentType);
        try {
            return PageCharset.inUtf8(html, 0, html.length, charset, new Utf8Buffer(), Arrays::copyOfRange);
        } catch (Utf8Buffer.FullException e) {
            throw new TextTooLargeException(Utf8Buffer.LARGEST);
        }
    }

    private Page read(byte[] page, int from, int to, PageType type, Charset charset) {
        String title = "";
        if (type == PageType.TEXT) {
            new Characters(out).appendPlain(page, from, to);
        } else {
            title = reader.read(page, from, to, type == PageType.XHTML, statements, addresses);
            // An element that the user skips may be the article itself.
            if (mainContent != null && !reader.hasSkipped() && 2 * statements.linkedDataBytes() > out.size) {
                preferIfFuller(statements.articleBody());
            }
        }
        return statements
                .page(title, Text.ofUtf8(out.take()), addresses.outlinks())
                .with(statements.optOut.value(), type.mime(), CharsetLabels.nameOf(charset));
    }

    /** Writes the body that JSON-LD states in the place of the main text, if the page itself lacks most of it. */
    private void preferIfFuller(String articleBody) {
        // Asked first of the body as it is stated, since nearly every page that states one shows it too.
        if (articleBody.length() < ArticleBody.SHORTEST
                || !ArticleBody.replaces(articleBody, out.string(0, out.size))) {
            return;
        }
        byte[] mainText = out.take();
        byte[] html = ArticleBody.asHtml(articleBody);
        keepsAll = true;
        try {
            reader.read(html, 0, html.length, false, MetadataListener.NONE, addresses);
        } finally {
            keepsAll = false;
        }
        if (!ArticleBody.replaces(out.string(0, out.size), new String(mainText, UTF_8))) {
            out.clear();
            out.write(mainText, 0, mainText.length);
        }
    }

    private void write(Outline outline) {
        if (kept.length < outline.blocks) {
            kept = new boolean[2 * outline.blocks];
        }
        if (mainContent == null || keepsAll || outline.blocks == 0) {
            Arrays.fill(kept, 0, outline.blocks, true);
        } else {
            mainContent.find(outline, kept);
        }
        statements.outline(outline, kept);
        // At once, since growing by steps would hold a huge page's text more than twice.
        out.reserve(outline.text.size + 4 * outline.blocks);
        writer.write(outline, kept, addresses);
        if (out.size == 0 && outline.blocks > 0) {
            // All that was chosen was blank, or went with its row.
            Arrays.fill(kept, 0, outline.blocks, true);
            writer.write(outline, kept, addresses);
        }
    }
}
