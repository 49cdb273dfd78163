package io.warcflow.app.parquet;

import io.warcflow.files.output.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** In the place of the library's codecs, which are Hadoop's. */
record PageCompressor(Compression compression) implements BytesInputCompressor {
    @Override
    public BytesInput compress(BytesInput page) throws IOException {
        if (compression == Compression.NONE) {
            return page;
        }
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = compression.open(compressed)) {
            page.writeAllTo(out);
        }
        return BytesInput.from(compressed);
    }

    @Override
    public CompressionCodecName getCodecName() {
        return switch (compression) {
            case NONE -> CompressionCodecName.UNCOMPRESSED;
            case GZIP -> CompressionCodecName.GZIP;
            case ZSTD -> CompressionCodecName.ZSTD;
        };
    }

    @Override
    public void release() {}
}
