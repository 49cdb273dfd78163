package io.warcflow.app;

import io.warcflow.app.console.Console;
import io.warcflow.testing.ChildProcess.Result;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.stream.Stream;
import picocli.CommandLine;

/** The command line, inside the test's own process. */
public final class Cli {
    private Cli() {}

    static Result run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int code = Main.commandLine(new Console(new PrintWriter(out), new PrintWriter(err), false))
                .execute(texts(arguments));
        return new Result(code, out.toString(), err.toString());
    }

    /** The subcommand with its options set, not yet run. */
    public static CommandLine parse(Object... arguments) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        return Main.commandLine(new Console(nowhere, nowhere, false))
                .parseArgs(texts(arguments))
                .subcommand()
                .commandSpec()
                .commandLine();
    }

    static String[] texts(Object... arguments) {
        return Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
    }
}
