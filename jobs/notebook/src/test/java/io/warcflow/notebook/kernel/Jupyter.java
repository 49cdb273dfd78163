package io.warcflow.notebook.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.warcflow.testing.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The Jupyter on the PATH, with the kernel that the launcher installs, and with all its settings in one folder. */
record Jupyter(Path program, Path folder) {
    static final Path JOBS = Path.of("..").toAbsolutePath().normalize();
    static final Path EXECUTED = Path.of("target/notebooks").toAbsolutePath();

    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final String LAUNCHER = """
            home=$0/app/target jvm_options=$0/app/src/main/jvm.options sample=none cache=
            examples=$0/examples/target sql=$0/sql/target notebook=$0/notebook/target
            . "$0/package/src/main/bin/start.sh"
            start notebook --install-only
            """;

    void installKernel() throws IOException {
        Files.createDirectories(EXECUTED);
        Files.createDirectories(temporaryFiles());
        String options = "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + temporaryFiles();
        run(Map.of("WARCFLOW_JAVA_OPTS", options), "bash", "-c", LAUNCHER, JOBS.toString());
    }

    Path temporaryFiles() {
        return folder.resolve("tmp");
    }

    /** Fails at the first cell that fails. Returns each cell's output by its id. */
    Map<String, String> execute(Path notebook, Map<String, String> variables) throws IOException {
        run(
                variables,
                program.toString(),
                "--to=notebook",
                "--execute",
                "--output-dir=" + EXECUTED,
                notebook.toString());
        return outputs(EXECUTED.resolve(notebook.getFileName()));
    }

    /** Goes on after errors, and also interrupts and completes; see drive.py. */
    Map<String, String> drive(Path script, Path notebook, Map<String, String> variables) throws IOException {
        Path executed = EXECUTED.resolve(notebook.getFileName());
        String python = program.toRealPath().resolveSibling("python3").toString();
        run(variables, python, script.toString(), notebook.toString(), executed.toString());
        return outputs(executed);
    }

    private void run(Map<String, String> variables, String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().remove(Kernel.CLUSTER_VARIABLE);
        builder.environment().putAll(variables);
        builder.environment().put("JUPYTER_DATA_DIR", folder.resolve("data").toString());
        builder.environment().put("JUPYTER_CONFIG_DIR", folder.resolve("config").toString());
        ChildProcess.Result result = ChildProcess.run(builder, folder, PATIENCE);
        assertThat(result.exitCode())
                .as(() -> result.stderr().replaceAll("(?m)^  File .*\\n(    .*\\n)*", ""))
                .isZero();
    }

    private static Map<String, String> outputs(Path notebook) throws IOException {
        Map<String, String> cells = new LinkedHashMap<>();
        for (JsonElement element : JsonParser.parseString(Files.readString(notebook))
                .getAsJsonObject()
                .getAsJsonArray("cells")) {
            JsonObject cell = element.getAsJsonObject();
            if (cell.has("outputs")) {
                cells.put(
                        cell.has("id") ? cell.get("id").getAsString() : "cell " + cells.size(),
                        cell.getAsJsonArray("outputs").asList().stream()
                                .map(output -> text(output.getAsJsonObject()))
                                .collect(Collectors.joining("\n")));
            }
        }
        return cells;
    }

    private static String text(JsonObject output) {
        if (output.has("evalue")) {
            return "error: " + output.get("evalue").getAsString();
        }
        if (output.has("text")) {
            return output.get("name").getAsString() + ": " + joined(output.get("text"));
        }
        JsonObject data = output.getAsJsonObject("data");
        return joined(data.get(data.has("text/html") ? "text/html" : "text/plain"));
    }

    private static String joined(JsonElement lines) {
        return lines.isJsonArray()
                ? lines.getAsJsonArray().asList().stream()
                        .map(JsonElement::getAsString)
                        .collect(Collectors.joining())
                : lines.getAsString();
    }
}
