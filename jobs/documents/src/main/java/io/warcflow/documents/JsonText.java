package io.warcflow.documents;

import com.fasterxml.jackson.core.JsonGenerator;
import io.warcflow.pages.Text;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Writes a text as a JSON string, in the same bytes as Jackson does. Jackson looks at each byte twice, which took 2% of
 * the time of {@code extract}; this looks at eight at once.
 */
final class JsonText {
    /** A longer text is not copied. */
    private static final int LONGEST = 1 << 17;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;

    private static final String ESCAPED = "\n\t\"\\";
    private static final String ESCAPES = "nt\"\\";

    private static final ThreadLocal<byte[]> BUFFER = ThreadLocal.withInitial(() -> new byte[2 * LONGEST + Long.BYTES]);

    private JsonText() {}

    /** The generator must be one that writes bytes. */
    static void write(Text text, JsonGenerator json) throws IOException {
        byte[] utf8 = text.utf8();
        byte[] buffer = BUFFER.get();
        int length = utf8.length <= LONGEST ? escape(utf8, buffer) : -1;
        if (length < 0) {
            json.writeUTF8String(utf8, 0, utf8.length);
        } else {
            json.writeRawUTF8String(buffer, 0, length);
        }
    }

    /** Returns the length of the escaped text, or -1 if it has one of the rare control characters. */
    private static int escape(byte[] utf8, byte[] into) {
        int added = 0;
        int at = 0;
        while (true) {
            at = copyPlain(utf8, at, into, added);
            if (at == utf8.length) {
                return at + added;
            }
            int kind = ESCAPED.indexOf(utf8[at]);
            if (kind >= 0) {
                into[at + added++] = '\\';
            } else if (utf8[at] >= 0 && utf8[at] < ' ') {
                return -1;
            }
            into[at + added] = kind < 0 ? utf8[at] : (byte) ESCAPES.charAt(kind);
            at++;
        }
    }

    /** Copies up to a byte that must be escaped, or to one of the last seven, and returns its place. */
    private static int copyPlain(byte[] utf8, int from, byte[] into, int shift) {
        int at = from;
        for (; at <= utf8.length - Long.BYTES; at += Long.BYTES) {
            long eight = (long) LONGS.get(utf8, at);
            LONGS.set(into, at + shift, eight);
            // A subtraction sets the high bit of the first such byte, and of none before it that is ASCII.
            long borrows = (eight - ONES * ' ') | ((eight ^ ONES * '"') - ONES) | ((eight ^ ONES * '\\') - ONES);
            long special = borrows & ~eight & (ONES << 7);
            if (special != 0) {
                return at + Long.numberOfTrailingZeros(special) / Byte.SIZE;
            }
        }
        return at;
    }
}
