package io.warcflow.pages.html;

import java.util.function.Consumer;

/** Reads pages in UTF-8, one at a time, and hands each one's outline to a receiver, which must not keep it. */
public final class HtmlReader {
    private static final byte[] NO_PAGE = {};

    private final Attributes attributes = new Attributes();
    private final OpenElements open;
    private final EndTags endTags = new EndTags();
    private final Annotations annotations;
    private final Outliner outliner;
    private final TreeBuilder tree;
    private final Tokenizer tokenizer;

    private boolean hasSkipped;

    public HtmlReader(OutlineOptions options, Consumer<Outline> receiver) {
        open = new OpenElements(options.markdown() || !options.skip().isEmpty());
        annotations = new Annotations(attributes, open, options);
        outliner = new Outliner(open, attributes, annotations, endTags, options, receiver);
        tree = new TreeBuilder(open, outliner, annotations, endTags);
        tokenizer = new Tokenizer(tree, outliner.text, new TagReader(attributes), endTags);
    }

    /** Returns the text of the page's {@code title} element. */
    public String read(byte[] page, int from, int to, boolean xhtml, MetadataListener metadata, Addresses addresses) {
        try {
            attributes.page = page;
            annotations.begin(metadata, addresses);
            outline(page, from, to, xhtml, false);
            String title = annotations.title();
            hasSkipped = outliner.hasSkipped();
            if (outliner.leftAllOut()) {
                // A header or a hidden element that is never closed holds the whole page.
                open.reset();
                annotations.begin(MetadataListener.NONE, addresses);
                outline(page, from, to, xhtml, true);
            }
            return title;
        } finally {
            // Nothing may hold on to a page of many megabytes until the next one comes.
            open.reset();
            attributes.page = NO_PAGE;
            outliner.begin(NO_PAGE, false);
            endTags.begin(NO_PAGE, 0);
            annotations.begin(MetadataListener.NONE, new Addresses(null));
        }
    }

    /** Whether one of the user's selectors matched on the last page. */
    public boolean hasSkipped() {
        return hasSkipped;
    }

    private void outline(byte[] page, int from, int to, boolean xhtml, boolean lenient) {
        endTags.begin(page, to);
        outliner.begin(page, lenient);
        tokenizer.read(page, from, to, xhtml);
        tree.finish();
        outliner.flush();
    }
}
