package io.warcflow.warc.http;

/** What a decoder gave, and how many bytes it accepted to give it. */
record Decoded(Payload output, int consumed) {
    boolean ended() {
        return output.reason == null;
    }

    boolean stoppedBy(String reason) {
        return reason.equals(output.reason);
    }
}
