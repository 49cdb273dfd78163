package io.warcflow.notebook.kernel;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import jdk.jshell.execution.DirectExecutionControl;
import jdk.jshell.spi.ExecutionControl;
import jdk.jshell.spi.ExecutionControlProvider;
import jdk.jshell.spi.ExecutionEnv;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.jspecify.annotations.Nullable;

/** Runs snippets on the calling thread, and keeps their values and exceptions, of which JShell would keep only text. */
final class Execution extends DirectExecutionControl implements ExecutionControlProvider {
    record Result(@Nullable Object value, @Nullable Throwable thrown) {}

    private static final Result NONE = new Result(null, null);

    private final CellClasses classes;
    private Result result = NONE;

    Execution(CellClasses classes) {
        super(classes);
        this.classes = classes;
    }

    /** Of the snippet that has run since the last call, if any has. */
    Result take() {
        Result taken = result;
        result = NONE;
        return taken;
    }

    static String text(Object value) {
        return Sources.plain(value.getClass().isArray() ? valueString(value) : value.toString());
    }

    @Override
    protected String invoke(Method snippet) throws IllegalAccessException {
        // In "int a = f(), b = a;" JShell goes on after a failure.
        if (result.thrown() != null) {
            return "";
        }
        try {
            Reach reach = new Reach(classes);
            String wrapper = Type.getInternalName(snippet.getDeclaringClass());
            reach.call(new Member(wrapper, snippet.getName(), Type.getMethodDescriptor(snippet)), true);
            reach.read().forEach((variable, certain) -> {
                if (certain && !reach.written().contains(variable)) {
                    reach.requireValue(variable);
                }
            });
            classes.assigned(reach.written());
            result = new Result(snippet.invoke(null), null);
        } catch (InvocationTargetException e) {
            result = new Result(null, e.getCause());
        } catch (RuntimeException | LinkageError e) {
            result = new Result(null, e);
        }
        return "";
    }

    @Override
    public String name() {
        return "warcflow";
    }

    @Override
    public ExecutionControl generate(ExecutionEnv env, Map<String, String> parameters) {
        return this;
    }
}
