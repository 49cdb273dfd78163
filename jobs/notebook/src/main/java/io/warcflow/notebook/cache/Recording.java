package io.warcflow.notebook.cache;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.core.fs.Path;

/** A stream on its way into the cache. It gets there only if its job finishes and every subtask has reported. */
public final class Recording {
    private final Cache cache;
    private final Transformation<?> stream;
    private final Path folder;
    private final int subtasks;
    private final URI cluster;
    private final boolean marked;
    private boolean kept;

    Recording(Cache cache, Transformation<?> stream, Path folder, int subtasks, URI cluster, boolean marked) {
        this.cache = cache;
        this.stream = stream;
        this.folder = folder;
        this.subtasks = subtasks;
        this.cluster = cluster;
        this.marked = marked;
    }

    Path folder() {
        return folder;
    }

    /** Of the accumulator through which the writers report. Flink keeps only those of attempts that succeeded. */
    String name() {
        return "cache-" + folder.getName();
    }

    public boolean isMarked() {
        return marked;
    }

    /** Returns the reason if the stream cannot be kept. */
    public Optional<String> keep(JobExecutionResult finished) {
        List<String> reports = finished.getAccumulatorResult(name());
        Optional<String> problem = reports.stream()
                .filter(report -> report.startsWith(CacheWriter.PROBLEM))
                .map(report -> report.substring(CacheWriter.PROBLEM.length()))
                .findFirst();
        if (problem.isPresent()) {
            return problem;
        }
        List<String> files = reports.stream()
                .filter(report -> !report.equals(CacheWriter.DONE))
                .sorted()
                .toList();
        Entry entry = new Entry(stream, folder, files, cluster);
        if (reports.size() - files.size() != subtasks || !(files.isEmpty() || entry.isIntact())) {
            return Optional.of("files are missing from " + folder + ".");
        }
        cache.add(entry);
        kept = true;
        return Optional.empty();
    }

    public void discardUnlessKept() {
        if (!kept) {
            Cache.delete(folder);
        }
    }
}
