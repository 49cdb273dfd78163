package io.warcflow.warc.http;

import java.util.List;
import java.util.Locale;

/** A body while its codings come off, the last applied first. Lives for one call. */
final class Body {
    /** Bounds the work that a header can ask for. Real servers stack two or three. */
    private static final int MAX_CODINGS = 8;

    private final int room;
    private Payload content;
    private boolean seemsShort;
    private int codings;

    Body(Payload stored, boolean seemsShort, int limit) {
        this.content = stored;
        this.seemsShort = seemsShort;
        // Decoders run a little past the limit: an inner coding can be longer than its content and needs whole blocks,
        // and whether a label is believed must not depend on the limit.
        this.room = (int) Math.min(Math.max(limit, 0) * 65L / 64 + (256 << 10), Integer.MAX_VALUE - 8);
    }

    Payload content() {
        return content;
    }

    /** Whether the head promised more, and no coding has shown that promise to be void. */
    boolean seemsShort() {
        return seemsShort;
    }

    Payload flagIfShort(Payload payload) {
        return seemsShort && payload.reason == null ? payload.truncatedBy(Payload.ENDS_EARLY) : payload;
    }

    void removeTransferCodings(Headers headers) {
        removeAll(headers.all("Transfer-Encoding"));
    }

    void removeContentCodings(Headers headers) {
        removeAll(headers.all("Content-Encoding"));
    }

    private void removeAll(List<String> values) {
        for (int i = values.size() - 1; i >= 0; i--) {
            String value = values.get(i);
            for (int end = value.length(), comma; end > 0; end = comma) {
                comma = value.lastIndexOf(',', end - 1);
                remove(name(value.substring(comma + 1, end)));
            }
        }
    }

    private static String name(String label) {
        int parameters = label.indexOf(';');
        String name = parameters < 0 ? label : label.substring(0, parameters);
        return name.replace("\"", "").strip().toLowerCase(Locale.ROOT);
    }

    private void remove(String label) {
        Coding coding = Coding.named(label);
        boolean chunked = label.equals("chunked");
        if ((coding == null && !chunked) || content.length() == 0 || codings > MAX_CODINGS) {
            return;
        }
        if (++codings > MAX_CODINGS) {
            content = Labels.unsupported(content);
        } else if (coding == null) {
            content = Chunks.join(content);
            seemsShort = false;
        } else if (!Payload.UNSUPPORTED_CODING.equals(content.reason)) {
            Payload decoded = Labels.decode(coding, content, seemsShort || content.reason != null, room);
            // The first fault is the cause of any that follow.
            boolean inherits = content.reason != null && !Payload.UNSUPPORTED_CODING.equals(decoded.reason);
            content = inherits ? decoded.truncatedBy(content.truncated().orElseThrow()) : decoded;
            seemsShort &= decoded.reason != null;
        }
    }
}
