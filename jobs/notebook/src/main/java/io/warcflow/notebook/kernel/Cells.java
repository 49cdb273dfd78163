package io.warcflow.notebook.kernel;

import io.warcflow.notebook.kernel.Sources.Place;
import io.warcflow.notebook.view.Shown;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jshell.DeclarationSnippet;
import jdk.jshell.Diag;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.SourceCodeAnalysis;
import jdk.jshell.SourceCodeAnalysis.Completeness;
import jdk.jshell.SourceCodeAnalysis.CompletionInfo;
import jdk.jshell.VarSnippet;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs cells in JShell, statement by statement. For one thread at a time. */
final class Cells {
    private static final Logger LOG = LoggerFactory.getLogger(Cells.class);
    private static final Pattern COMMENTS = Pattern.compile("(?:\\s++|//.*+|/\\*(?s:.*?)\\*/)*+");
    private static final Pattern MISSING_VARIABLE =
            Pattern.compile("symbol:\\s+variable (\\S+)(\\s+location: class)?\\s*$");
    private static final Set<Snippet.SubKind> EXPRESSIONS = EnumSet.of(
            Snippet.SubKind.TEMP_VAR_EXPRESSION_SUBKIND,
            Snippet.SubKind.VAR_VALUE_SUBKIND,
            Snippet.SubKind.OTHER_EXPRESSION_SUBKIND);

    private final CellClasses classes;
    private final Execution execution;
    private final JShell shell;
    private final Sources sources = new Sources();

    Cells(CellClasses classes) {
        this.classes = classes;
        execution = new Execution(classes);
        shell = JShell.builder()
                .executionEngine(execution, Map.of())
                // A cluster may have an older Java than this process.
                .compilerOptions("-source", "17", "-target", "17", "-Xlint:-options", "-proc:none")
                .build();
    }

    SourceCodeAnalysis analysis() {
        return shell.sourceCodeAnalysis();
    }

    /**
     * Returns the value of the last statement, if that is an expression, a table or a chart. Tables and charts
     * before it go to {@code display}.
     *
     * @throws CellException at the first statement that fails
     */
    @Nullable
    Object run(int number, String code, Consumer<Shown> display) {
        List<Snippet> snippets = new ArrayList<>();
        Object value = null;
        for (int at = skipComments(code, 0); at < code.length(); ) {
            if (value instanceof Shown shown) {
                display.accept(shown);
            }
            CellThread.stopIfInterrupted();
            String rest = code.substring(at);
            CompletionInfo next = analysis().analyzeCompletion(rest);
            boolean whole = next.completeness().isComplete() && next.completeness() != Completeness.UNKNOWN;
            Place place = new Place(number, code, at);
            at = whole ? skipComments(code, code.length() - next.remaining().length()) : code.length();
            value = evaluate(whole ? next.source() : rest, place, at == code.length(), snippets);
        }
        // Only now, since a method may call one that the cell defines further down.
        snippets.stream().filter(snippet -> !(snippet instanceof VarSnippet)).forEach(this::requireResolved);
        return value;
    }

    private static int skipComments(String code, int from) {
        Matcher comments = COMMENTS.matcher(code).region(from, code.length());
        return comments.lookingAt() ? comments.end() : from;
    }

    private @Nullable Object evaluate(String source, Place place, boolean last, List<Snippet> snippets) {
        List<SnippetEvent> events = shell.eval(source);
        Execution.Result result = execution.take();
        List<Snippet> own = events.stream()
                .filter(event -> event.causeSnippet() == null)
                .map(SnippetEvent::snippet)
                .toList();
        own.forEach(snippet -> sources.add(snippet, place));
        snippets.addAll(own);
        // JShell sends no event for a snippet that it has only moved to a new wrapper.
        Stream.concat(own.stream(), events.size() > own.size() ? shell.snippets() : Stream.empty())
                .filter(snippet -> snippet.kind() != Snippet.Kind.IMPORT
                        && shell.status(snippet).isDefined())
                .forEach(snippet -> sources.compiled(snippet, analysis().wrapper(snippet)));
        for (Snippet snippet : own) {
            if (shell.status(snippet) == Snippet.Status.REJECTED) {
                throw rejection(snippet, place);
            }
            if (snippet instanceof VarSnippet) {
                requireResolved(snippet);
            }
        }
        Throwable thrown = result.thrown();
        if (thrown != null) {
            for (Snippet snippet : own) {
                if (snippet instanceof VarSnippet variable) {
                    classes.unset(variable.name());
                }
            }
            LOG.info("Cell {} has failed.", place.cell(), thrown);
            throw Failure.of(thrown, sources, place);
        }
        boolean isExpression =
                own.size() == 1 && EXPRESSIONS.contains(own.get(0).subKind());
        return isExpression || (last && result.value() instanceof Shown) ? result.value() : null;
    }

    private CellException rejection(Snippet snippet, Place place) {
        for (Diag error : shell.diagnostics(snippet).toList()) {
            // JShell forgets a variable whose declaration no longer compiles, as a var's does not once its class is
            // new.
            Matcher missing = MISSING_VARIABLE.matcher(error.getMessage(Locale.ROOT));
            if (missing.find() && classes.wasDeclared(missing.group(1))) {
                return new CellException("The variable '" + missing.group(1) + "' has no value, since something that it"
                        + " uses was defined anew. Run the cell that declares it again.\n  at "
                        + place.plus(error.getPosition()).point());
            }
        }
        String errors = shell.diagnostics(snippet)
                .filter(Diag::isError)
                .map(error -> error.getMessage(Locale.ROOT).replaceAll("\\R\\s*location: class\\s*$", "") + "\n  at "
                        + place.plus(error.getPosition()).point())
                .collect(Collectors.joining("\n"));
        return new CellException(
                errors.isEmpty() ? "This does not compile.\n  at " + place.quote() : Sources.plain(errors));
    }

    /** JShell accepts a declaration that mentions what does not exist, and fails only when it is used. */
    private void requireResolved(Snippet snippet) {
        if (snippet instanceof DeclarationSnippet declaration
                && shell.status(snippet).isActive()) {
            Place start = sources.start(snippet).orElseThrow();
            shell.unresolvedDependencies(declaration).findFirst().ifPresent(missing -> {
                String name = missing.replaceFirst("^\\w+ ", "").replaceFirst("\\(.*", "");
                Matcher use =
                        Pattern.compile("\\b" + Pattern.quote(name) + "\\b").matcher(snippet.source());
                throw new CellException("cannot find symbol: " + missing + "\n  at "
                        + start.plus(use.find() ? use.start() : 0).point());
            });
        }
    }
}
