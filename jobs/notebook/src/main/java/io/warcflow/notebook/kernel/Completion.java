package io.warcflow.notebook.kernel;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import jdk.jshell.SourceCodeAnalysis;
import jdk.jshell.SourceCodeAnalysis.CompletionInfo;
import jdk.jshell.SourceCodeAnalysis.Documentation;
import jdk.jshell.SourceCodeAnalysis.Suggestion;
import org.dflib.jjava.jupyter.kernel.ReplacementOptions;

/** Help while a cell is being written. Jupyter counts positions in code points. */
record Completion(SourceCodeAnalysis analysis) {
    ReplacementOptions complete(String code, int cursor) {
        String typed = before(code, cursor);
        // As a block, the statement sees the variables that the cell declares above it and that have not run yet.
        for (String input : List.of("{" + typed, lastStatement(typed))) {
            int[] anchor = {input.length()};
            List<String> names = analysis.completionSuggestions(input, input.length(), anchor).stream()
                    .sorted(Comparator.comparing(suggestion -> !suggestion.matchesType()))
                    .map(Suggestion::continuation)
                    .filter(name -> !name.startsWith("$") && !name.startsWith("do_it$"))
                    .distinct()
                    .toList();
            if (!names.isEmpty()) {
                return new ReplacementOptions(names, cursor - input.codePointCount(anchor[0], input.length()), cursor);
            }
        }
        return new ReplacementOptions(List.of(), cursor, cursor);
    }

    /** Of the name or the call at the cursor, one on each line. */
    String signatures(String code, int cursor) {
        String input = lastStatement(before(code, cursor));
        return analysis.documentation(input, input.length(), false).stream()
                .map(Documentation::signature)
                .collect(Collectors.joining("\n"));
    }

    boolean isComplete(String code) {
        CompletionInfo last = analysis.analyzeCompletion(lastStatement(code));
        return last.completeness().isComplete() || last.completeness() == SourceCodeAnalysis.Completeness.EMPTY;
    }

    private static String before(String code, int cursor) {
        return code.substring(0, code.offsetByCodePoints(0, cursor));
    }

    private String lastStatement(String code) {
        String rest = code;
        while (true) {
            CompletionInfo first = analysis.analyzeCompletion(rest);
            if (!first.completeness().isComplete()
                    || first.remaining().isBlank()
                    || first.remaining().equals(rest)) {
                return rest;
            }
            rest = first.remaining();
        }
    }
}
