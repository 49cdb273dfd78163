package io.warcflow.files.input;

import java.io.IOException;

/** Opens files as {@link OpenFile#open} does. A job's {@link FileList} is one, which knows its settings and secrets. */
@FunctionalInterface
public interface Opener {
    OpenFile open(InputFile file) throws IOException;
}
