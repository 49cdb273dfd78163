package io.warcflow.app.storage;

import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Sentences for the S3 plugin's exceptions. Their classes are in the plugin's loader, so they are known by name. */
public final class S3Faults {
    private S3Faults() {}

    /** The sentence for a request that the server refused, if that is what the failure comes from. */
    public static Optional<String> refusal(Throwable failure) {
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            if (cause instanceof AccessDeniedException denied
                    && String.valueOf(denied.getFile()).matches("(?s)s3a?://.*")
                    && has(denied, "AmazonS3Exception")) {
                return Optional.of("S3 denies access to " + denied.getFile()
                        + "; check the access key, its secret and its permissions.");
            }
        }
        return Optional.empty();
    }

    static String atFirstContact(Throwable failure, String bucket, String server) {
        if (has(failure, "NoAuthWithAWSException")) {
            return "There are no credentials for s3://" + bucket + "; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY,"
                    + " or AWS_PROFILE, or read a public bucket with --anonymous " + bucket + ".";
        }
        if (has(failure, "UnknownStoreException")) {
            return "There is no bucket '" + bucket + "' at " + server + ".";
        }
        List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
        return "The bucket '" + bucket + "' cannot be reached at " + server + " ("
                + ExceptionUtils.getMessage(chain.get(chain.size() - 1))
                        .lines()
                        .findFirst()
                        .orElse("")
                + ").";
    }

    private static boolean has(Throwable failure, String className) {
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            for (Class<?> type = cause.getClass(); type != null; type = type.getSuperclass()) {
                if (type.getSimpleName().equals(className)) {
                    return true;
                }
            }
        }
        return false;
    }
}
