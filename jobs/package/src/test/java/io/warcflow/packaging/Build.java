package io.warcflow.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** The build that runs these tests. */
final class Build {
    static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
    static final String VERSION = property("version");

    private Build() {}

    static String property(String name) {
        return Objects.requireNonNull(System.getProperty("build." + name), name);
    }

    static List<Path> list(Path folder) throws IOException {
        try (var entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }
}
