package io.warcflow.warc.read;

import io.warcflow.files.input.FileFilter;
import io.warcflow.files.input.InputFile;
import io.warcflow.files.input.OpenFile;
import io.warcflow.files.io.Window;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells the archives in a folder from the indexes, logs and notes that lie beside them. */
public final class ArchiveFiles implements FileFilter {
    private static final String COMPRESSED = "(\\.(gz|zst|zstd|lz4|bz2|xz))*";
    private static final Pattern ARCHIVE = named("warc|arc|wet|wat|wacz");
    private static final Pattern OTHER = named("cdx|cdxj|idx|log|txt|md|json|jsonl|xml|html|csv|tsv|ya?ml|paths"
            + "|md5|sha1|sha256|sha512|torrent|sqlite|db|parquet|pdf|png|jpe?g");

    private static Pattern named(String endings) {
        return Pattern.compile("\\.(" + endings + ")" + COMPRESSED + "$", Pattern.CASE_INSENSITIVE);
    }

    static boolean isNamedAsArchive(String name) {
        return ARCHIVE.matcher(name).find();
    }

    /** A file that is named as an archive is always read, so that a broken one is reported. Content decides the rest. */
    @Override
    public Optional<String> reasonToPassOver(InputFile file) throws IOException {
        boolean read = isNamedAsArchive(file.name())
                || (file.hasSize() && !OTHER.matcher(file.name()).find() && startsAsArchive(file));
        return read ? Optional.empty() : Optional.of("not-an-archive");
    }

    private static boolean startsAsArchive(InputFile file) throws IOException {
        try (OpenFile open = OpenFile.open(file);
                ArchiveReader reader = new ArchiveReader(ReadOptions.NOTHING)) {
            return reader.startsWithRecord(open)
                    || !Wacz.parts(new Window(0).over(open)).orElse(List.of()).isEmpty();
        }
    }
}
