package io.warcflow.notebook.kernel;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.warcflow.testing.StandaloneCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Executes notebooks with real Jupyter, and leaves the results in target/notebooks. */
class NotebooksIT {
    private static final String ON_CLUSTER = "wordcount.ipynb";

    @TempDir
    static Path folder;

    private static Jupyter jupyter;
    private static StandaloneCluster cluster;
    private static Map<String, String> cells;

    @BeforeAll
    static void driveOurOwnNotebookOnACluster() throws Exception {
        Optional<Path> nbconvert = NotebookCommand.onPath("jupyter-nbconvert");
        assumeTrue(nbconvert.isPresent(), "jupyter-nbconvert is not on the PATH");
        jupyter = new Jupyter(nbconvert.get(), folder);
        jupyter.installKernel();
        // As much as Flink's default worker has. Each blocking exchange of a batch job takes 16 MiB.
        var network = Map.of("taskmanager.memory.network.min", "128m", "taskmanager.memory.network.max", "128m");
        cluster = StandaloneCluster.start(
                Jupyter.JOBS.resolve("app/target/lib"), folder.resolve("cluster"), 1, 2, network);
        cells = jupyter.drive(resource("drive.py"), resource("kernel.ipynb"), onCluster());
    }

    @AfterAll
    static void stopCluster() {
        if (cluster != null) {
            cluster.close();
        }
    }

    static List<Path> examples() throws IOException {
        try (Stream<Path> files = Files.list(Jupyter.JOBS.resolve("examples/notebooks"))) {
            return files.filter(file -> file.toString().endsWith(".ipynb"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void exampleGivesTablesOrChartsAndNoError(Path notebook) throws IOException {
        boolean remote = notebook.endsWith(ON_CLUSTER);

        String output = String.join(
                "\n", jupyter.execute(notebook, remote ? onCluster() : Map.of()).values());

        assertThat(output).containsPattern("<table|<svg|<img").doesNotContainPattern("(?m)^(error|stderr): ");
        assertThat(output.contains(cluster.restUrl() + "/")).isEqualTo(remote);
    }

    @Test
    void oneExampleIsRunOnTheCluster() throws IOException {
        assertThat(examples()).anyMatch(notebook -> notebook.endsWith(ON_CLUSTER));
    }

    @Test
    void variablesArriveThroughMethodsAndClassesWithTheirPresentValues() {
        assertThat(cells.get("variables")).endsWith("[Item[name=ab1, size=115]]");
    }

    @Test
    void earlierStreamFollowsWhatIsDeclaredAgain() {
        assertThat(cells.get("redeclared")).endsWith("[4202]");
    }

    @Test
    void cachedResultIsNotUsedOnceItsVariablesOrMethodsHaveChanged() {
        assertThat(cells.get("cached")).contains("[6202]").endsWith("[33]");
    }

    @Test
    void variableThatCannotBeSentIsRefusedByName() {
        assertThat(cells.get("unserializable")).startsWith("error: ").contains("'unrelated'", "cell [5], line 2");
    }

    @Test
    void variableOfARedefinedClassDoesNotReadAsNull() {
        assertThat(cells.get("lost")).contains("'origin' has no value", "cell [6], line 4");
    }

    @Test
    void compileErrorPointsAtItsLine() {
        assertThat(cells.get("compile-error"))
                .contains("lenght()")
                .endsWith("cell [7], line 3:\n        .lenght();\n        ^");
    }

    @Test
    void failureOnTheClusterPointsAtTheLambdasLine() {
        assertThat(cells.get("job-error")).containsSubsequence("/ by zero", "cell [8], line 3", "cell [8], line 4");
    }

    @Test
    void interruptCancelsTheJob() {
        assertThat(cells.get("interrupt-look")).endsWith("error: Interrupted.");
        cluster.jobManager()
                .await("the job to be cancelled", () -> cluster.get("/overview").contains("\"jobs-running\":0"));
    }

    @Test
    void interruptEndsALoopThatNeverWaits() {
        assertThat(cells.get("interrupt-loop")).endsWith("error: Interrupted.");
    }

    @Test
    void cellShowsItsPrintingOneLineOfProgressItsTablesAndItsLastValue() {
        assertThat(cells.get("table"))
                .containsSubsequence("stdout: before", "href=\"" + cluster.restUrl(), "<table", "&lt;b&gt;")
                .containsOnlyOnce("Flink dashboard")
                .endsWith("\n2");
    }

    @Test
    void completionKnowsAVariableThatHasNotRunYet() {
        assertThat(cells.get("completion")).contains("\nunrun.flatMap(\n");
    }

    @Test
    void logsStayOutOfCells() {
        assertThat(cells.values()).noneMatch(output -> output.contains("stderr: ") || output.contains(" INFO "));
    }

    @Test
    void exitLeavesNoFilesAndAClusterThatWasNotOurs() throws IOException {
        assertThat(jupyter.temporaryFiles()).isDirectoryNotContaining("glob:**/warcflow-*");
        assertThat(cluster.get("/overview")).contains("\"taskmanagers\":1");
    }

    private static Map<String, String> onCluster() {
        return Map.of(Kernel.CLUSTER_VARIABLE, cluster.restUrl().toString());
    }

    private static Path resource(String name) throws Exception {
        return Path.of(requireNonNull(NotebooksIT.class.getResource(name)).toURI());
    }
}
