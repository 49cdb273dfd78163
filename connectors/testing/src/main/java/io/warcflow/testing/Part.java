package io.warcflow.testing;

/** A stretch of an uncompressed archive: a record, or any bytes that a test puts between records. */
@FunctionalInterface
public interface Part {
    byte[] bytes();

    static Part of(byte[] bytes) {
        byte[] copy = bytes.clone();
        return copy::clone;
    }
}
