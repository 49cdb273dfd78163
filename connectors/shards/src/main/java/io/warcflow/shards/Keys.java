package io.warcflow.shards;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.flink.types.StringValue;

/** Stores keys by their chars. UTF-8 would make one key of all that differ only in a lone surrogate. */
final class Keys {
    private Keys() {}

    static void write(String key, DataOutput out) throws IOException {
        StringValue.writeString(key, out);
    }

    static String read(DataInput in) throws IOException {
        return StringValue.readString(in);
    }
}
