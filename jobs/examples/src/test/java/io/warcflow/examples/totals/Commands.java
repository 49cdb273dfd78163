package io.warcflow.examples.totals;

import io.warcflow.app.Main;
import io.warcflow.app.console.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs a command in this process, and reads what it wrote. */
public final class Commands {
    public record Result(int code, String errors) {}

    private Commands() {}

    public static Result run(Object... arguments) {
        StringWriter errors = new StringWriter();
        Console console = new Console(new PrintWriter(new StringWriter()), new PrintWriter(errors), false);
        int code = Main.commandLine(console)
                .execute(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        console.flush();
        return new Result(code, errors.toString());
    }

    public static List<String> rows(Path folder) throws IOException {
        List<String> rows = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jsonl")) {
            for (Path file : files) {
                rows.addAll(Files.readAllLines(file));
            }
        }
        return rows;
    }

    /** Without white space. */
    public static String summary(Path folder) throws IOException {
        return Files.readString(folder.resolve("_summary.json")).replaceAll("\\s", "");
    }
}
