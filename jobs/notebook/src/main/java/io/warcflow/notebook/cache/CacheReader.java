package io.warcflow.notebook.cache;

import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Takes the numbers of files, and emits their values with the timestamps that they had. */
final class CacheReader<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<Long, T> {
    private static final long serialVersionUID = 1;

    private final Path folder;
    private final String[] files;
    private final TypeSerializer<T> serializer;

    CacheReader(Path folder, List<String> files, TypeSerializer<T> serializer) {
        this.folder = folder;
        this.files = files.toArray(String[]::new);
        this.serializer = serializer;
        setChainingStrategy(ChainingStrategy.ALWAYS);
    }

    @Override
    public void processElement(StreamRecord<Long> number) throws IOException {
        // An empty stream has no file, and a sequence has at least one number.
        if (files.length == 0) {
            return;
        }
        CacheFile.read(new Path(folder, files[number.getValue().intValue()]), block -> {
            while (block.available() > 0) {
                if (block.readBoolean()) {
                    long timestamp = block.readLong();
                    output.collect(new StreamRecord<>(serializer.deserialize(block), timestamp));
                } else {
                    output.collect(new StreamRecord<>(serializer.deserialize(block)));
                }
            }
        });
    }
}
