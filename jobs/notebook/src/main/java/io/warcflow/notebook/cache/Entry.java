package io.warcflow.notebook.cache;

import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;

/**
 * The whole of a stream, in files.
 *
 * @param files in the order of subtasks, and of writing
 * @param writer the address of the cluster that wrote them
 */
record Entry(Transformation<?> stream, Path folder, List<String> files, URI writer) {
    /** Whether this process sees all the files. */
    boolean isIntact() {
        try {
            FileStatus[] found = folder.getFileSystem().listStatus(folder);
            return found != null
                    && Arrays.stream(found)
                            .map(file -> file.getPath().getName())
                            .collect(Collectors.toSet())
                            .containsAll(files);
        } catch (IOException e) {
            return false;
        }
    }

    boolean isOnLocalDisk() {
        return "file".equals(folder.toUri().getScheme());
    }
}
