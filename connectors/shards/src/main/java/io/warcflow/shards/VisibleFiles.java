package io.warcflow.shards;

import io.warcflow.files.output.OutputFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.core.fs.FileStatus;

/** Lists the files that a downstream reader would take. */
final class VisibleFiles {
    private VisibleFiles() {}

    /**
     * Their paths relative to the output folder. Links to folders count as files, and are not followed.
     *
     * @param prefix empty, or a subfolder with a slash at its end
     */
    static List<String> below(OutputFolder folder, String prefix) throws IOException {
        List<String> files = new ArrayList<>();
        for (Map.Entry<String, Boolean> child : children(folder, prefix).entrySet()) {
            if (FileNames.isHidden(child.getKey())) {
                continue;
            }
            String name = prefix + child.getKey();
            if (!child.getValue()) {
                files.add(name);
            } else if (!name.equals("lost+found")) {
                files.addAll(below(folder, name + "/"));
            }
        }
        return files;
    }

    /** The names in a folder, and whether each is a folder. */
    private static Map<String, Boolean> children(OutputFolder folder, String prefix) throws IOException {
        Map<String, Boolean> children = new HashMap<>();
        if ("file".equals(folder.path().toUri().getScheme())) {
            // Flink's local listing fails on a name with a colon or a backslash, and on a file that goes meanwhile.
            try (Stream<Path> paths = Files.list(Path.of(folder.path().getPath(), prefix))) {
                paths.forEach(path -> children.put(
                        String.valueOf(path.getFileName()), Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)));
            }
        } else {
            for (FileStatus status : folder.path().getFileSystem().listStatus(folder.resolve(prefix))) {
                children.put(status.getPath().getName(), status.isDir());
            }
        }
        return children;
    }
}
