package io.warcflow.files.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warcflow.files.PermanentException;
import io.warcflow.files.UsageException;
import io.warcflow.files.io.Window;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputsTest {
    @TempDir
    Path root;

    @Test
    void folderIsReadRecursivelyWithTheLargestFileFirst() throws IOException {
        create("a", "deep/er/ccc", "deep/bb");
        assertThat(names(match(""))).containsExactly("deep/er/ccc", "deep/bb", "a");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "*.warc | a.warc b.warc",
                "?.arc | c.arc",
                "[b-c].* | b.warc c.arc",
                "{a,c}.{warc,arc} | a.warc c.arc",
                "*/*.warc | x/d.warc",
                "**/*.warc | a.warc b.warc x/d.warc x/y/e.warc",
                "x/** | x/d.warc x/y/e.warc",
                "**/y/* | x/y/e.warc",
                "**/**/e.* | x/y/e.warc",
                "{x/y/e,a,x/d}.warc | a.warc x/d.warc x/y/e.warc",
                "[x] | x/d.warc x/y/e.warc"
            })
    void globMatchesAsInAShell(String glob, String expected) throws IOException {
        create("a.warc", "b.warc", "c.arc", "x/d.warc", "x/y/e.warc");
        assertThat(names(match(glob))).containsExactlyInAnyOrder(expected.split(" ", -1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a[1]", "a[", "{a1,b}", "a?", "a b", "c:d", "a\\1", "ü 語", "a%31#"})
    void oddNameMeansItselfAsFolderAndAsFile(String odd) throws IOException {
        String name = odd + "/" + odd + ".warc";
        create(name, "a1/a1.warc", odd + "/a1.arc");
        assertThat(names(match(name))).containsExactly(name);
        assertThat(names(match(odd + "/*.warc"))).containsExactly(name);
        try (OpenFile open = OpenFile.open(match(odd).files().get(0))) {
            assertThat(new Window(0).over(open).startsWith(0, odd.getBytes(UTF_8)))
                    .isTrue();
        }
    }

    @Test
    void fileSchemeNeedsAnAbsolutePath() {
        assertThat(Inputs.absolute("file:///a/b")).isEqualTo("/a/b");
        assertThat(Inputs.absolute("file:/a/b")).isEqualTo("/a/b");
        assertThat(Inputs.absolute("file:1.warc")).endsWith("/file:1.warc");
    }

    @Test
    void filesPassedOverInAFolderAreCountedByReason() throws IOException {
        create("a.warc", ".b.warc", ".git/c", "d.warc.open", "e.log");
        FileList list = Inputs.of(root.toString(), root + "/*").match(InputsTest::noLogs);
        assertThat(names(list)).containsExactly("a.warc");
        assertThat(list.passedOver()).isEqualTo(Map.of("hidden", 2L, "still-open", 1L, "log", 1L));
    }

    @Test
    void namedFilesAreAlwaysReadAndNotCountedAsPassedOver() throws IOException {
        create("a", ".b", "c.open", "d.log");
        FileList list = Inputs.of(root.toString(), root + "/.b", root + "/c.open", root + "/*.log")
                .match(InputsTest::noLogs);
        assertThat(names(list)).containsExactlyInAnyOrder("a", ".b", "c.open", "d.log");
        assertThat(list.passedOver()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "**/*.warc"})
    void linksGiveEachFileOnce(String input) throws IOException {
        create("x/a.warc");
        Files.createSymbolicLink(root.resolve("x/up"), root);
        Files.createSymbolicLink(root.resolve("x/b.warc"), root.resolve("x/a.warc"));
        FileList list = match(input, input);
        assertThat(names(list)).containsExactly("x/a.warc");
        assertThat(list.passedOver()).isEqualTo(Map.of("linked-twice", 1L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"link", "nothing"})
    void linkThatLeadsNowhereIsAMissingFileAndCostsNoOther(String target) throws IOException {
        create("a");
        Files.createSymbolicLink(root.resolve("link"), root.resolve(target));
        FileList list = match("");
        assertThat(names(list)).containsExactly("a", "link");
        assertThatThrownBy(() -> OpenFile.open(list.files().get(1))).isInstanceOf(FileNotFoundException.class);
    }

    @Test
    void everyEmptyMatchIsNamedWithAHint() throws IOException {
        create("a.warc.gz", "b.warc.gz", "x/c.open");
        assertThatThrownBy(() -> match("*.warc", "a.warc.gz", "x", "gone/*"))
                .isInstanceOf(UsageException.class)
                .hasMessage("""
                        No file matches '%1$s/*.warc'. The folder holds 2 files ending in .warc.gz.
                        No file matches '%1$s/x'. Passed over: 1 still-open. Name a file to have it read.
                        No file matches '%1$s/gone/*'.""", root);
        assertThat(Inputs.of(root + "/gone")
                        .allowEmpty(true)
                        .match(FileFilter.readAll())
                        .files())
                .isEmpty();
    }

    @Test
    void malformedInputIsAWrongCall() {
        assertThatThrownBy(() -> match("[a"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("neither a file nor a glob");
        assertThatThrownBy(() -> Inputs.of("").match(FileFilter.readAll())).hasMessage("An input's name is empty.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"in", "in/*", "in/**/*.txt", "in/{a.txt,out}", "link"})
    void outputFolderInsideTheInputIsLeftOut(String input) throws IOException {
        create("in/a.txt", "in/out/part.txt");
        Files.createSymbolicLink(root.resolve("link"), root.resolve("in"));
        FileList list =
                Inputs.of(root + "/" + input).excluding(root + "/in/out/").match(FileFilter.readAll());
        assertThat(names(list)).singleElement().asString().endsWith("/a.txt");
    }

    @Test
    void fileThatChangesIsNotReadOn() throws IOException {
        create("a");
        InputFile file = match("a").files().get(0);
        try (OpenFile open = OpenFile.open(file)) {
            Files.setLastModifiedTime(root.resolve("a"), FileTime.fromMillis(0));
            assertThatThrownBy(() -> open.read(0, new byte[1], 0, 1))
                    .isInstanceOf(PermanentException.class)
                    .hasMessageContaining("written again");
        }
        Files.writeString(root.resolve("a"), "more");
        assertThatThrownBy(() -> OpenFile.open(file)).hasMessageContaining("had 1 bytes and now has 4");
    }

    private static Optional<String> noLogs(InputFile file) {
        return file.name().endsWith(".log") ? Optional.of("log") : Optional.empty();
    }

    /** Each file holds its own name. */
    private void create(String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(root.resolve(name).getParent());
            Files.writeString(root.resolve(name), name);
        }
    }

    private FileList match(String... inputs) throws IOException {
        return Inputs.of(Stream.of(inputs).map(input -> root + "/" + input).toList())
                .match(FileFilter.readAll());
    }

    private List<String> names(FileList list) {
        return list.files().stream()
                .map(file -> root.relativize(Path.of(file.name())).toString())
                .toList();
    }
}
