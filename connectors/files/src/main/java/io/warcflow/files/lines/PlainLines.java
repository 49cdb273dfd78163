package io.warcflow.files.lines;

import io.warcflow.files.output.Compression;
import io.warcflow.files.output.FileFormat;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.flink.api.common.serialization.BulkWriter;

/** Writes lines as UTF-8, each ended by LF. */
public final class PlainLines implements BulkWriter<Line> {
    private final OutputStream out;

    private PlainLines(OutputStream out) {
        this.out = out;
    }

    public static FileFormat<Line> format(Compression compression) {
        return new FileFormat<>(".txt" + compression.suffix(), file -> new PlainLines(compression.open(file)));
    }

    @Override
    public void addElement(Line line) throws IOException {
        line.writeUtf8(out);
        out.write('\n');
    }

    /** Nothing reads a file before {@link #finish}. */
    @Override
    public void flush() {}

    @Override
    public void finish() throws IOException {
        out.close();
    }
}
