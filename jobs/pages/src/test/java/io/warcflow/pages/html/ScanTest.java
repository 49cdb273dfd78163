package io.warcflow.pages.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each search that reads many bytes at a time, against one that reads one. */
class ScanTest {
    private static final int ROUNDS = 20_000;

    private final Random random = new Random(1);

    @Test
    void aCharacterIsFoundAmongAnyBytes() {
        for (int round = 0; round < ROUNDS; round++) {
            byte[] bytes = mostly("abc =\"");
            int from = random.nextInt(bytes.length + 1);
            int to = from + random.nextInt(bytes.length - from + 1);
            int first = first(bytes, from, to, c -> c == '<');

            assertThat(Scan.find(bytes, from, to, '<')).isEqualTo(first);
            assertThat(Scan.findRare(bytes, from, to, '<')).isEqualTo(first);
            assertThat(Scan.findFarTag(bytes, from, to)).isEqualTo(first);
        }
    }

    @Test
    void blanksEndAtTheFirstVisibleByte() {
        for (int round = 0; round < ROUNDS; round++) {
            byte[] bytes = mostly("  \t\r\n\f");
            int from = random.nextInt(bytes.length + 1);
            int to = from + random.nextInt(bytes.length - from + 1);

            assertThat(Scan.skipBlanks(bytes, from, to)).isEqualTo(first(bytes, from, to, c -> c < '\b' || c > ' '));
        }
    }

    /** Among these characters stand a few of any value, and a few that are {@code <} or differ from it by one bit. */
    private byte[] mostly(String usual) {
        byte[] bytes = new byte[random.nextInt(300)];
        int rarity = 2 + random.nextInt(200);
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = (byte)
                    switch (random.nextInt(rarity)) {
                        case 0 -> random.nextInt(256);
                        case 1 -> '<' ^ (1 << random.nextInt(12));
                        default -> usual.charAt(random.nextInt(usual.length()));
                    };
        }
        return bytes;
    }

    private static int first(byte[] bytes, int from, int to, IntPredicate wanted) {
        return IntStream.range(from, to)
                .filter(at -> wanted.test(bytes[at]))
                .findFirst()
                .orElse(to);
    }
}
