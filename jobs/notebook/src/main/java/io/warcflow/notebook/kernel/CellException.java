package io.warcflow.notebook.kernel;

/** A cell has failed. The message is all that the user is shown. */
final class CellException extends RuntimeException {
    private static final long serialVersionUID = 1;

    CellException(String message) {
        super(message, null, false, false);
    }
}
