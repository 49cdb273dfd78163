package io.warcflow.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.warcflow.testing.ChildProcess.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetIT {
    @Test
    void packagedJarWritesParquet(@TempDir Path folder) throws Exception {
        Path out = folder.resolve("out");
        Result result = new Packaged(folder)
                .run(
                        "extract",
                        Packaged.SAMPLE,
                        "-o",
                        out,
                        "--format",
                        "parquet",
                        "--compression",
                        "zstd",
                        "--by",
                        "language");

        assertThat(result.exitCode()).as(result.stderr()).isZero();
        assertThat(DuckDb.query("select count(text) from '" + out + "/lang=*/*.parquet'"))
                .containsExactly(Output.summary(out).get("written").toString());
    }

    @Test
    void jarHasNoClassThatAClusterWithHadoopOrParquetHasToo() throws IOException {
        try (ZipFile jar = new ZipFile("target/warcflow.jar")) {
            assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
                    .isNotEmpty()
                    .noneMatch(name -> name.matches("(org/apache/(hadoop|parquet)|shaded|org/xerial)/.*"));
        }
    }
}
