package io.warcflow.app.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;

/** Why an event is rejected. It has no stack trace, as an input may hold millions of such events. */
final class BadEvent extends Exception {
    private static final long serialVersionUID = 1;
    private static final String BASE64 = "base64:";

    private final String reason;
    private final String what;

    BadEvent(String reason, String what) {
        super(what, null, false, false);
        this.reason = reason;
        this.what = what;
    }

    String reason() {
        return reason;
    }

    String what() {
        return what;
    }

    /** An event as text from which its bytes can be had again. Text that looks encoded is encoded too. */
    static String content(byte[] data) {
        String text = new String(data, UTF_8);
        return Arrays.equals(text.getBytes(UTF_8), data) && !text.startsWith(BASE64)
                ? text
                : BASE64 + Base64.getEncoder().encodeToString(data);
    }
}
