package io.warcflow.files.source;

import java.io.Serializable;

/**
 * Where reading goes on, such that a restore seeks and does not read again.
 *
 * @param part which member of a container such as a zip file; otherwise 0
 * @param offset a stored byte at which decoding can start
 * @param skip how many decoded bytes from there were already taken
 */
public record Position(int part, long offset, long skip) implements Serializable {
    public static Position at(long offset) {
        return new Position(0, offset, 0);
    }
}
