package io.warcflow.app;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads an output folder as a user would. */
final class Output {
    private Output() {}

    static List<Path> dataFiles(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> !file.getFileName().toString().matches("[_.].*"))
                    .toList();
        }
    }

    static List<Map<String, Object>> rows(Path folder) throws IOException {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Path file : dataFiles(folder)) {
            for (String line : Files.readAllLines(file)) {
                rows.add(json(line));
            }
        }
        return rows;
    }

    static List<Map<String, Object>> rejects(Path folder) throws IOException {
        return rows(folder.resolve("_rejects"));
    }

    static Map<String, Object> summary(Path folder) throws IOException {
        return json(Files.readString(folder.resolve("_summary.json")));
    }

    static Map<String, Object> json(String text) throws IOException {
        return JSON.std.mapFrom(text);
    }
}
