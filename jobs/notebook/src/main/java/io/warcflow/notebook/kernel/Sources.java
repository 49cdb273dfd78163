package io.warcflow.notebook.kernel;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.jshell.Snippet;
import jdk.jshell.SourceCodeAnalysis.SnippetWrapper;

/** Leads from snippets and stack frames back to the lines of cells. */
final class Sources {
    private static final Pattern WRAPPER = Pattern.compile("REPL\\.\\$JShell\\$\\w+");

    /** A position in the code of the cell that Jupyter shows with this number. */
    record Place(int cell, String code, int offset) {
        Place plus(long characters) {
            return new Place(cell, code, (int) Math.min(code.length(), offset + Math.max(0, characters)));
        }

        /** Names the line and quotes it. */
        String quote() {
            int line = 1 + breaks(code, offset);
            return "cell [" + cell + "], line " + line + ":\n    "
                    + code.substring(lineStart()).lines().findFirst().orElse("");
        }

        /** Also marks the column. */
        String point() {
            return quote() + "\n    " + code.substring(lineStart(), offset).replaceAll("[^\t]", " ") + "^";
        }

        private int lineStart() {
            return code.lastIndexOf('\n', offset - 1) + 1;
        }
    }

    private final Map<Snippet, Place> snippets = new HashMap<>();
    /** By wrapper class and its line. Streams keep using wrappers that JShell has replaced. */
    private final Map<String, Map<Integer, Place>> lines = new HashMap<>();

    /** Without the names of JShell's wrappers. */
    static String plain(String text) {
        return text.replaceAll(WRAPPER + "[$.](?=\\w)", "");
    }

    void add(Snippet snippet, Place start) {
        snippets.putIfAbsent(snippet, start);
    }

    Optional<Place> start(Snippet snippet) {
        return Optional.ofNullable(snippets.get(snippet));
    }

    /** Notes the lines of the class that a snippet has just been compiled into. */
    void compiled(Snippet snippet, SnippetWrapper wrapper) {
        Place start = snippets.get(snippet);
        if (start == null) {
            return;
        }
        // JShell rewrites a snippet's head and copies the rest. Its own mapping is wrong for var and for overloads.
        String source = snippet.source().replaceFirst(";\\s*$", "");
        String wrapped = wrapper.wrapped();
        int head = 0;
        while (!wrapped.contains(source.substring(head))) {
            head++;
        }
        int line = breaks(wrapped, wrapped.lastIndexOf(source.substring(head))) - breaks(source, head) + 1;
        Map<Integer, Place> places = lines.computeIfAbsent(wrapper.fullClassName(), name -> new TreeMap<>());
        int offset = 0;
        for (String text : source.split("\n", -1)) {
            places.put(line++, start.plus(offset));
            offset += text.length() + 1;
        }
    }

    private static int breaks(String text, int before) {
        return (int) text.chars().limit(before).filter(c -> c == '\n').count();
    }

    /** Empty unless the frame is in a cell. */
    Optional<Place> of(StackTraceElement frame) {
        Matcher wrapper = WRAPPER.matcher(frame.getClassName());
        return Optional.ofNullable(wrapper.lookingAt() ? lines.get(wrapper.group()) : null)
                .map(places -> places.get(frame.getLineNumber()));
    }
}
