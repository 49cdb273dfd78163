package io.warcflow.pages.html;

import io.warcflow.pages.PageOptions;
import io.warcflow.pages.Statements;
import java.util.function.Consumer;

/** Reads pages in UTF-8, one at a time, and hands each one's outline to a receiver, which must not keep it. */
public final class HtmlReader {
    private static final byte[] NO_PAGE = {};

    private final Attributes attributes = new Attributes();
    private final OpenElements open = new OpenElements();
    private final Annotations annotations;
    private final Outliner outliner;
    private final TreeBuilder tree;
    private final Tokenizer tokenizer;

    public HtmlReader(PageOptions options, Consumer<Outline> receiver) {
        annotations = new Annotations(attributes, open, options);
        outliner = new Outliner(open, attributes, annotations, options, receiver);
        tree = new TreeBuilder(open, outliner, annotations);
        tokenizer = new Tokenizer(tree, attributes);
    }

    /** Returns the text of the page's {@code title} element. */
    public String read(byte[] page, int from, int to, boolean xhtml, Statements statements, Addresses addresses) {
        try {
            attributes.page = page;
            annotations.begin(statements, addresses);
            outliner.begin(page);
            tokenizer.read(page, from, to, xhtml);
            tree.finish();
            outliner.flush();
            return annotations.title();
        } finally {
            // Nothing may hold on to a page of many megabytes until the next one comes.
            open.reset();
            attributes.page = NO_PAGE;
            outliner.begin(NO_PAGE);
            annotations.begin(new Statements(), new Addresses(null));
        }
    }
}
