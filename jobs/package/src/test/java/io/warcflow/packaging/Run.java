package io.warcflow.packaging;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;

/** A program that has been started, on the Java of the tests. */
record Run(Process process, Path out, Path err) {
    static Run start(Path folder, Map<String, String> environment, Object... command) throws IOException {
        Path out = Files.createTempFile(folder, "run", ".out");
        Path err = Files.createTempFile(folder, "run", ".err");
        var builder = new ProcessBuilder(
                        Arrays.stream(command).map(Object::toString).toList())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("WARCFLOW_"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment);
        return new Run(builder.start(), out, err);
    }

    /** Waits for the program to end with this code, and gives its standard output. */
    String output(int exitCode) throws IOException, InterruptedException {
        try {
            assertThat(process.waitFor(10, MINUTES)).as("ended").isTrue();
        } finally {
            process.destroyForcibly();
        }
        String output = Files.readString(out);
        assertThat(process.exitValue())
                .as("%s%s", output, Files.readString(err))
                .isEqualTo(exitCode);
        return output;
    }
}
