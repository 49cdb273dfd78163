package io.warcflow.pages;

import java.util.List;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import org.jspecify.annotations.Nullable;

/** Extracts all of a page's visible text with jsoup, in memory that grows with that text and not with the markup. */
final class JsoupExtractor  {
    /** Most pages fit in one piece, and the tree of the densest markup stays at some tens of megabytes. */
    static final int PIECE_CHARS = 256 * 1024;

    private final char[] buffer;

    JsoupExtractor(int pieceChars) {
        buffer = new char[pieceChars];
    }

    Page extract(byte[] bytes, PageType type, @Nullable String contentType) {
        try (Reader page = PageCharset.reader(bytes, type, contentType)) {
            return type == PageType.TEXT ? plainText(page) : markup(page, type);
        } catch (IOException e) {
            throw new UncheckedIOException("Reading from memory failed", e);
        }
    }

    private Page plainText(Reader page) throws IOException {
        var text = new TextBuffer();
        for (int read = page.read(buffer); read >= 0; read = page.read(buffer)) {
            text.appendVerbatim(CharBuffer.wrap(buffer, 0, read));
        }
        return new Statements().page("", Text.of(text.finish()), List.of());
    }

    private Page markup(Reader page, PageType type) throws IOException {
        var text = new VisibleText();
        HtmlPieces.parse(page, type, buffer, piece -> piece.filter(text));
        return text.finish();
    }
}
