package io.warcflow.pages;

/** A page has grown, by decoding or layout, beyond what the heap can hold several times. The extractor can go on with the next. */
public final class TextTooLargeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public TextTooLargeException(int limit) {
        super("the page or its text has more than " + (limit >> 20) + " MiB in UTF-8; a larger heap allows more.");
    }
}
