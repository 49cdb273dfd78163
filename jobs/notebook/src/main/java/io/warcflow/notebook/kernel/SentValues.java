package io.warcflow.notebook.kernel;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.flink.util.InstantiationUtil;

/** What cells' classes call on a cluster. It travels in their jar, so it may use only Java and Flink. */
public final class SentValues {
    static final String RESOURCE = "variables.ser";

    private SentValues() {}

    /** The values in the jar of this class. */
    public static Object[] read(Class<?> holder) throws IOException, ClassNotFoundException {
        try (InputStream in = new BufferedInputStream(holder.getResourceAsStream(RESOURCE))) {
            return InstantiationUtil.deserializeObject(in, holder.getClassLoader());
        }
    }

    /** Throws an error, which a function that catches exceptions does not hide. */
    @SuppressWarnings("DoNotCallSuggester") // Only rewritten bytecode calls it.
    public static void refuse(String variable) {
        throw new LinkageError("The job reads the variable '" + variable + "', which was not sent to the cluster."
                + " Give it a Serializable value, and use it in the step's own function.");
    }
}
