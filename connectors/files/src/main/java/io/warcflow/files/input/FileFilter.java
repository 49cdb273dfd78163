package io.warcflow.files.input;

import java.io.IOException;
import java.util.Optional;

/** Says which of the files in a folder a job passes over. It is never asked about a file that the user named. */
@FunctionalInterface
public interface FileFilter {
    /** The reason to pass over a file, by which it is counted, or nothing to read it. */
    Optional<String> reasonToPassOver(InputFile file) throws IOException;

    static FileFilter readAll() {
        return file -> Optional.empty();
    }
}
