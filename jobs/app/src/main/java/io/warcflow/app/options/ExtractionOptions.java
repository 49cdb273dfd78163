package io.warcflow.app.options;

import io.warcflow.app.records.ExtractDocuments;

/** Which pages become documents, and what these hold. */
public final class ExtractionOptions {
    public ExtractDocuments step() {
        return new ExtractDocuments();
    }

    /** Whether documents have {@code links}. */
    public boolean hasOutlinks() {
        return false;
    }
}
