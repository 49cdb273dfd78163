package io.warcflow.examples.totals;

import io.warcflow.files.types.ValueType;
import io.warcflow.files.types.Wire;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** How often a key occurred. */
public record Total(String key, long count) {
    public static final TypeInformation<Total> TYPE = ValueType.of(Total.class, new Format());

    private static final class Format implements Wire<Total> {
        private static final long serialVersionUID = 1;

        @Override
        public void write(Total total, DataOutput out) throws IOException {
            Wire.writeText(total.key, out);
            out.writeLong(total.count);
        }

        @Override
        public Total read(DataInput in, int version) throws IOException {
            return new Total(Wire.readText(in), in.readLong());
        }
    }
}
