package io.warcflow.files.types;

import io.warcflow.files.Reject;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The binary form of a {@link Reject}. */
public final class RejectWire implements Wire<Reject> {
    private static final long serialVersionUID = 1;
    private static final long ABSENT = -1;

    public static final RejectWire INSTANCE = new RejectWire();

    private RejectWire() {}

    @Override
    public void write(Reject reject, DataOutput out) throws IOException {
        Wire.writeText(reject.reason(), out);
        Wire.writeText(reject.message(), out);
        Wire.writeOptionalText(reject.file(), out);
        out.writeLong(Objects.requireNonNullElse(reject.offset(), ABSENT));
        out.writeLong(Objects.requireNonNullElse(reject.length(), ABSENT));
        Wire.writeOptionalText(reject.id(), out);
        Wire.writeOptionalText(reject.content(), out);
    }

    @Override
    public Reject read(DataInput in, int version) throws IOException {
        return new Reject(
                Wire.readText(in),
                Wire.readText(in),
                Wire.readOptionalText(in),
                readOptionalLong(in),
                readOptionalLong(in),
                Wire.readOptionalText(in),
                Wire.readOptionalText(in));
    }

    private static @Nullable Long readOptionalLong(DataInput in) throws IOException {
        long value = in.readLong();
        return value == ABSENT ? null : value;
    }
}
