package io.warcflow.app.storage;

import io.warcflow.files.PermanentException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The S3 plugin's options. {@code -D} comes first, then the AWS variables, then the AWS profile. */
final class S3Settings {
    static final String ENDPOINT = "s3.endpoint";
    static final String PROVIDER = "s3.aws.credentials.provider";
    static final String ANONYMOUS = "org.apache.hadoop.fs.s3a.AnonymousAWSCredentialsProvider";

    private static final String KEYS = "org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider,"
            + "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider";

    private final Map<String, String> given = new HashMap<>();
    private final Set<String> anonymousBuckets;
    private final Map<String, String> variables;

    S3Settings(Map<String, String> options, Set<String> anonymousBuckets, Map<String, String> variables) {
        // Flink takes three prefixes for the same options.
        options.forEach((key, value) -> given.put(key.replaceFirst("^(fs\\.)?s3a\\.", "s3."), value));
        this.anonymousBuckets = anonymousBuckets;
        this.variables = new HashMap<>(variables);
        this.variables.values().removeIf(String::isEmpty);
    }

    static String providerKey(String bucket) {
        return "s3.bucket." + bucket + ".aws.credentials.provider";
    }

    Map<String, String> resolve() throws IOException {
        Map<String, String> profile = AwsProfile.read(variables);
        Map<String, String> options = new HashMap<>(given);
        first(variables.get("AWS_ENDPOINT_URL_S3"), variables.get("AWS_ENDPOINT_URL"), profile.get("endpoint_url"))
                .ifPresent(endpoint -> options.putIfAbsent(ENDPOINT, endpoint));
        first(variables.get("AWS_REGION"), variables.get("AWS_DEFAULT_REGION"), profile.get("region"))
                .ifPresent(region -> options.putIfAbsent("s3.endpoint.region", region));
        String endpoint = options.get(ENDPOINT);
        if (endpoint != null) {
            if (endpoint.contains("@")) {
                throw new PermanentException("The S3 endpoint must not hold a user or a password;"
                        + " set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY instead.");
            }
            options.putIfAbsent("s3.path.style.access", "true");
            if (!endpoint.contains(".amazonaws.com")) {
                // A signature needs a region, and only Amazon's host names tell theirs.
                options.putIfAbsent("s3.endpoint.region", "us-east-1");
            }
        }
        if (!options.containsKey(PROVIDER)) {
            options.putAll(credentials(profile));
        }
        anonymousBuckets.forEach(bucket -> options.put(providerKey(bucket), ANONYMOUS));
        options.putIfAbsent("s3.buffer.dir", System.getProperty("java.io.tmpdir"));
        return options;
    }

    /** One source is chosen, so that a slip in the user's credentials never ends in another identity. */
    private Map<String, String> credentials(Map<String, String> profile) {
        if (given.keySet().stream().anyMatch(key -> key.matches("s3\\.(access|secret)[.-]key"))) {
            return Map.of(PROVIDER, KEYS);
        }
        if (variables.containsKey("AWS_ACCESS_KEY_ID")) {
            return keysOr("com.amazonaws.auth.EnvironmentVariableCredentialsProvider");
        }
        if (variables.containsKey("AWS_WEB_IDENTITY_TOKEN_FILE") && !variables.containsKey("AWS_PROFILE")) {
            return keysOr("com.amazonaws.auth.WebIdentityTokenCredentialsProvider");
        }
        if (profile.containsKey("role_arn") || profile.containsKey("credential_process")) {
            return keysOr("com.amazonaws.auth.profile.ProfileCredentialsProvider");
        }
        if (profile.containsKey("aws_access_key_id")) {
            return Map.of(
                    PROVIDER,
                    KEYS,
                    "s3.access.key",
                    profile.get("aws_access_key_id"),
                    "s3.secret.key",
                    profile.getOrDefault("aws_secret_access_key", ""),
                    "s3.session.token",
                    profile.getOrDefault("aws_session_token", ""));
        }
        boolean hasRole = variables.containsKey("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI")
                || variables.containsKey("AWS_CONTAINER_CREDENTIALS_FULL_URI")
                || !Boolean.parseBoolean(variables.get("AWS_EC2_METADATA_DISABLED"));
        boolean singleSignOn = profile.keySet().stream().anyMatch(key -> key.startsWith("sso_"));
        return hasRole && !singleSignOn
                ? keysOr("org.apache.hadoop.fs.s3a.auth.IAMInstanceCredentialsProvider")
                : Map.of(PROVIDER, KEYS);
    }

    /** A bucket may have keys of its own among the options. */
    private static Map<String, String> keysOr(String provider) {
        return Map.of(PROVIDER, KEYS + "," + provider);
    }

    private static Optional<String> first(@Nullable String... values) {
        return Stream.of(values).filter(Objects::nonNull).findFirst();
    }
}
