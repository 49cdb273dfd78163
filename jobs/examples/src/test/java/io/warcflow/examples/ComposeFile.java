package io.warcflow.examples;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.Yaml;

/** The project's docker-compose.yml, with the containers' addresses and paths replaced by this machine's. */
final class ComposeFile {
    static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
    static final Path PATH = ROOT.resolve("docker-compose.yml");

    private final Map<String, Map<String, Object>> services;
    private final Map<String, ?> replacements;

    ComposeFile(Map<String, ?> replacements) throws IOException {
        Map<String, Map<String, Map<String, Object>>> file = new Yaml().load(Files.readString(PATH));
        this.services = file.get("services");
        this.replacements = replacements;
    }

    Set<String> services() {
        return services.keySet();
    }

    /** A service's list, such as its {@code command}; empty if it has none. */
    List<String> list(String service, String key) {
        List<?> values = (List<?>) services.get(service).getOrDefault(key, List.of());
        return values.stream().map(this::local).toList();
    }

    /** A service's mapping, such as its {@code environment}; empty if it has none. */
    Map<String, String> map(String service, String key) {
        Map<?, ?> values = (Map<?, ?>) services.get(service).getOrDefault(key, Map.of());
        return values.entrySet().stream()
                .collect(toMap(entry -> entry.getKey().toString(), entry -> local(entry.getValue())));
    }

    /** Read as the entrypoint of Flink's image reads them. */
    Map<String, String> flinkProperties(String service) {
        return map(service, "environment")
                .get("FLINK_PROPERTIES")
                .lines()
                .map(line -> line.replaceAll("\\s", "").split(":", 2))
                .collect(toMap(pair -> pair[0], pair -> pair[1]));
    }

    /** In one pass, since a replacement may hold what another replaces. Compose writes a dollar sign twice. */
    private String local(Object value) {
        String text = value.toString().replace("$$", "$");
        if (replacements.isEmpty()) {
            return text;
        }
        return Pattern.compile(
                        replacements.keySet().stream().map(Pattern::quote).collect(joining("|")))
                .matcher(text)
                .replaceAll(match ->
                        Matcher.quoteReplacement(replacements.get(match.group()).toString()));
    }
}
