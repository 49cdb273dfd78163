package io.warcflow.warc.http;

import org.jspecify.annotations.Nullable;

/** The ways in which a body can be compressed. */
enum Coding {
    GZIP,
    ZLIB,
    RAW_DEFLATE,
    BROTLI,
    ZSTD,
    UNSUPPORTED;

    /** Null for {@code identity}, and for the charsets and other words that servers put in a coding's place. */
    static @Nullable Coding named(String label) {
        return switch (label) {
            case "gzip", "x-gzip" -> GZIP;
            case "deflate", "x-deflate" -> RAW_DEFLATE; // zlib shows by its header
            case "br" -> BROTLI;
            case "zstd" -> ZSTD;
            case "compress", "x-compress", "sdch", "dcb", "dcz", "aes128gcm", "exi", "pack200-gzip" -> UNSUPPORTED;
            case "bzip2", "x-bzip2", "xz", "lzma", "lz4", "snappy" -> UNSUPPORTED;
            default -> null;
        };
    }

    /** Decodes until the stream ends, breaks, or has given {@code room} bytes. */
    Decoded decode(Payload input, int room) {
        return switch (this) {
            case GZIP -> Deflate.gzip(input, room);
            case ZLIB -> Deflate.stream(input, room, false);
            case RAW_DEFLATE -> Deflate.stream(input, room, true);
            case BROTLI -> Brotli.decode(input, room);
            case ZSTD -> Zstandard.decode(input, room);
            case UNSUPPORTED -> new Decoded(input.truncatedBy(Payload.UNSUPPORTED_CODING), 0);
        };
    }
}
