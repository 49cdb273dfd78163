package io.warcflow.notebook.kernel;

import com.google.gson.GsonBuilder;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Tells Jupyter how to start the kernel: with this process's Java, options and class path. */
final class KernelSpec {
    static final String NAME = "warcflow";

    private KernelSpec() {}

    /** Where Jupyter looks for a user's kernels. */
    static Path dataFolder(Map<String, String> variables, String system, Path home) {
        Function<String, Optional<Path>> folder = name -> Optional.ofNullable(variables.get(name))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
        Path usual = system.startsWith("Mac")
                ? home.resolve("Library/Jupyter")
                : folder.apply("XDG_DATA_HOME")
                        .orElse(home.resolve(".local/share"))
                        .resolve("jupyter");
        return folder.apply("JUPYTER_DATA_DIR").orElse(usual).toAbsolutePath();
    }

    /** Returns the kernel's folder. */
    static Path install(Path dataFolder) throws IOException {
        Map<String, Object> spec = new LinkedHashMap<>();
        spec.put("display_name", "Java (warcflow)");
        spec.put("language", "java");
        // A signal would end the JVM.
        spec.put("interrupt_mode", "message");
        spec.put("argv", command());
        // The launcher has seen to a UTF-8 locale, which a Jupyter that is started without it may lack.
        spec.put(
                "env",
                Optional.ofNullable(System.getenv("LC_ALL"))
                        .map(locale -> Map.of("LC_ALL", locale))
                        .orElse(Map.of()));
        Path folder = Files.createDirectories(dataFolder.resolve("kernels").resolve(NAME));
        // Only its owner can read a temporary file, and the options may hold a secret.
        Path draft = Files.createTempFile(folder, "kernel", ".tmp");
        Files.writeString(
                draft,
                new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(spec));
        Files.move(draft, folder.resolve("kernel.json"), StandardCopyOption.ATOMIC_MOVE);
        return folder;
    }

    private static List<String> command() {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        // A kernel starts in its notebook's folder.
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        command.addAll(List.of("-cp", classPath, KernelMain.class.getName(), "{connection_file}"));
        return command;
    }
}
