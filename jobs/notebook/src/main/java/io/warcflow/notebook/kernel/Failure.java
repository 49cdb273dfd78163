package io.warcflow.notebook.kernel;

import io.warcflow.files.UsageException;
import io.warcflow.notebook.LookFailedException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.util.SerializedThrowable;

/** Words what a cell has thrown, here or on a cluster: the cause, and the lines of cells that led to it. */
final class Failure {
    private static final int MOST_PLACES = 10;

    private Failure() {}

    static CellException of(Throwable thrown, Sources sources, Sources.Place statement) {
        List<Throwable> chain = new ArrayList<>();
        for (Throwable cause = thrown; cause != null && !chain.contains(cause); cause = cause.getCause()) {
            chain.add(cause);
        }
        Set<String> places = new LinkedHashSet<>();
        // The innermost exception that has passed through a cell; those around it are Flink's.
        Throwable met = null;
        for (int i = chain.size() - 1; i >= 0; i--) {
            for (StackTraceElement frame : chain.get(i).getStackTrace()) {
                Optional<Sources.Place> place = sources.of(frame);
                if (place.isPresent()) {
                    places.add(place.get().quote());
                    met = met == null ? chain.get(i) : met;
                }
            }
        }
        if (places.isEmpty()) {
            places.add(statement.quote());
        }
        Throwable first = chain.stream()
                .filter(UsageException.class::isInstance)
                .findFirst()
                .orElse(met == null ? thrown : met);
        StringBuilder text = new StringBuilder(headline(first));
        String root = headline(chain.get(chain.size() - 1));
        if (!(first instanceof UsageException) && text.indexOf(root.substring(root.indexOf(' ') + 1)) < 0) {
            text.append("\nCaused by ").append(root);
        }
        places.stream()
                .limit(MOST_PLACES)
                .forEach(place -> text.append("\n  at ").append(place));
        return new CellException(Sources.plain(text.toString()));
    }

    private static String headline(Throwable fault) {
        if (fault instanceof UsageException
                || fault instanceof LookFailedException
                || fault instanceof SerializedThrowable) {
            // The last one's message begins with the original's class.
            return String.valueOf(fault.getMessage());
        }
        return fault.toString();
    }
}
