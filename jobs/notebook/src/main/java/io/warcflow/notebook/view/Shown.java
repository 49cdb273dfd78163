package io.warcflow.notebook.view;

/** What Jupyter shows as HTML, and a terminal as {@link Object#toString}. */
public interface Shown {
    /** A fragment in which all values are escaped, and which needs no script and no network. */
    String html();
}
