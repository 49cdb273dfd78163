package io.warcflow.app.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warcflow.files.PermanentException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A profile of the AWS tools. The plugin's SDK would see neither its endpoint nor a file in another place. */
final class AwsProfile {
    private static final Pattern SECTION = Pattern.compile("\\s*\\[\\s*(?:profile\\s+)?(.*?)\\s*].*");
    private static final Pattern SETTING = Pattern.compile("(\\s*)(\\w+)\\s*=\\s*(.*?)\\s*");

    private AwsProfile() {}

    /** The settings of {@code AWS_PROFILE}, or of the default profile, which need not exist. */
    static Map<String, String> read(Map<String, String> variables) throws IOException {
        String name = variables.getOrDefault("AWS_PROFILE", "default");
        String folder = variables.getOrDefault("HOME", System.getProperty("user.home")) + "/.aws/";
        Path config = Path.of(variables.getOrDefault("AWS_CONFIG_FILE", folder + "config"));
        Path credentials = Path.of(variables.getOrDefault("AWS_SHARED_CREDENTIALS_FILE", folder + "credentials"));
        Map<String, String> settings = section(config, name);
        settings.putAll(section(credentials, name));
        if (settings.isEmpty() && variables.containsKey("AWS_PROFILE")) {
            throw new PermanentException(
                    "AWS_PROFILE names '" + name + "', which is in neither " + credentials + " nor " + config + ".");
        }
        return settings;
    }

    private static Map<String, String> section(Path file, String name) throws IOException {
        Map<String, String> settings = new HashMap<>();
        String text = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        boolean inside = false;
        int indent = Integer.MAX_VALUE;
        for (String line : text.lines().toList()) {
            Matcher section = SECTION.matcher(line);
            Matcher setting = SETTING.matcher(line);
            if (section.matches()) {
                inside = section.group(1).equals(name);
                indent = Integer.MAX_VALUE;
            } else if (inside && setting.matches() && setting.group(1).length() <= indent) {
                // What is indented further belongs to the setting above it.
                indent = setting.group(1).length();
                settings.put(setting.group(2), setting.group(3));
            }
        }
        return settings;
    }
}
