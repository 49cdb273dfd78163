package io.warcflow.app.search;

/** Why a line is no action. The message ends a sentence that begins with the line's place. */
final class BadAction extends Exception {
    private static final long serialVersionUID = 1;

    private final String reason;

    BadAction(String what) {
        this("bad-action", what);
    }

    BadAction(String reason, String what) {
        super(what, null, false, false);
        this.reason = reason;
    }

    String reason() {
        return reason;
    }
}
