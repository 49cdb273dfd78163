package io.warcflow.notebook.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KernelSpecTest {
    private static final Path HOME = Path.of("/home/u");

    @Test
    void kernelGoesWhereJupyterLooks() {
        assertThat(KernelSpec.dataFolder(Map.of(), "Linux", HOME)).hasToString("/home/u/.local/share/jupyter");
        assertThat(KernelSpec.dataFolder(Map.of(), "Mac OS X", HOME)).hasToString("/home/u/Library/Jupyter");
        assertThat(KernelSpec.dataFolder(Map.of("XDG_DATA_HOME", "/x"), "Linux", HOME))
                .hasToString("/x/jupyter");
        assertThat(KernelSpec.dataFolder(Map.of("XDG_DATA_HOME", "/x", "JUPYTER_DATA_DIR", "/j"), "Linux", HOME))
                .hasToString("/j");
    }
}
