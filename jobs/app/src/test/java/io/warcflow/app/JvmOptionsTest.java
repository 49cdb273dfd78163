package io.warcflow.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
    private static final String INLINE = "-XX:CompileCommand=inline,";

    /** The JVM says nothing of a name that matches no method, so a renaming would silently cost speed. */
    @Test
    void everyMethodThatIsToBeInlinedExists() throws Exception {
        List<String> methods = Files.readAllLines(Path.of("src/main/jvm.options")).stream()
                .filter(line -> line.startsWith(INLINE))
                .map(line -> line.substring(INLINE.length()))
                .toList();

        assertThat(methods).isNotEmpty();
        for (String method : methods) {
            String[] parts = method.split("::", -1);
            assertThat(Class.forName(parts[0]).getDeclaredMethods())
                    .extracting(Method::getName)
                    .contains(parts[1]);
        }
    }
}
