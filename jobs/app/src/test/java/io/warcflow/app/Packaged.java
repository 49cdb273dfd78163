package io.warcflow.app;

import io.warcflow.testing.Await;
import io.warcflow.testing.ChildProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The built jar, started as the launcher starts it, with a heap of 512 MB and its temporary files in {@link #temporary}. */
record Packaged(Path folder) {
    static final Path JAR = Path.of("target/warcflow.jar").toAbsolutePath();
    static final Path LIB = Path.of("target/lib").toAbsolutePath();

    Path temporary() {
        return folder.resolve("tmp");
    }

    ChildProcess.Result run(Object... arguments) throws IOException {
        return ChildProcess.run(command(arguments), folder, Await.DEFAULT_TIMEOUT);
    }

    ProcessBuilder command(Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                ChildProcess.java(),
                "@src/main/jvm.options",
                "-Xmx512m",
                "-Djava.io.tmpdir=" + Files.createDirectories(temporary()),
                "-cp",
                JAR + File.pathSeparator + LIB + "/*",
                Main.class.getName()));
        command.addAll(List.of(Cli.texts(arguments)));
        return new ProcessBuilder(command);
    }
}
