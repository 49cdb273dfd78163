package io.warcflow.files.lines;

import io.warcflow.files.output.Compression;
import io.warcflow.files.output.FileFormat;
import io.warcflow.files.output.LineWriter;

/** Writes lines as UTF-8, each ended by LF. */
public final class PlainLines {
    private PlainLines() {}

    public static FileFormat<Line> format(Compression compression) {
        return LineWriter.format(".txt", Line::writeUtf8, compression);
    }
}
