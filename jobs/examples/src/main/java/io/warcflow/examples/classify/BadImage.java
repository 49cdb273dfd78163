package io.warcflow.examples.classify;

import io.warcflow.files.Reject;

/** Why a file gives no picture. */
final class BadImage extends Exception {
    private static final long serialVersionUID = 1;

    private final String reason;

    private BadImage(String reason, String what) {
        super(what);
        this.reason = reason;
    }

    static BadImage unknown() {
        return new BadImage("not-an-image", "this is no JPEG, PNG, WebP, GIF, BMP or TIFF image.");
    }

    static BadImage corrupt(String how) {
        return new BadImage("corrupt-image", "the image cannot be decoded (" + how + ").");
    }

    static BadImage tooLarge(String what) {
        return new BadImage("image-too-large", what);
    }

    Reject rejectOf(String file) {
        return Reject.ofFile(file, reason, String.valueOf(getMessage()));
    }
}
