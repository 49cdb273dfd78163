package io.warcflow.files.input;

import io.warcflow.files.io.ByteSource;
import java.io.IOException;

/** An input file that is being read. It fails rather than give bytes of two versions of the file. */
public interface OpenFile extends ByteSource {
    /** The file as it was found, with its size and version where the storage tells them. */
    InputFile file();

    /** Whether reading from the middle spares reading all that comes before. */
    default boolean seeks() {
        return true;
    }

    /**
     * Opens a file.
     *
     * @throws FileNotFoundException if it is not there
     * @throws PermanentException if it differs from what {@code file} says of it
     */
    static OpenFile open(InputFile file) throws IOException {
        return Storage.of(file.name()).open(file);
    }
}
