package io.warcflow.notebook.kernel;

import java.util.regex.Pattern;

/** A field or a method, named as class files name it. */
record Member(String owner, String name, String descriptor) {
    static final String PACKAGE = "REPL/";

    private static final Pattern WRAPPER = Pattern.compile("REPL/\\$JShell\\$\\w+");

    /** Whether JShell made this class to hold a snippet, so that its static members are a cell's variables and methods. */
    static boolean isWrapper(String owner) {
        return WRAPPER.matcher(owner).matches();
    }

    /** As a cell writes it. */
    String written() {
        return isWrapper(owner) ? name : owner.substring(owner.lastIndexOf('$') + 1) + "." + name;
    }
}
