package io.warcflow.files.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warcflow.testing.Archives;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class WindowTest {
    private final Random random = new Random(1);

    @Test
    void showsTheSourcesBytesAfterAnyMoves() throws IOException {
        Window window = new Window(100);
        for (int round = 0; round < 20; round++) {
            byte[] content = randomBytes(random.nextInt(1 << (round + 3)));
            window.over(source(content, round % 2 == 0));
            int position = 0;
            for (int move = 0; move < 200; move++) {
                position = Math.max(0, position + random.nextInt(1 << random.nextInt(20)) * (random.nextInt(3) - 1))
                        % (content.length + 9);
                int wanted = 1 + random.nextInt(1 << random.nextInt(18));
                int left = Math.max(content.length - position, 0);
                int count = window.fill(position, wanted);
                assertThat(count).isBetween(Math.min(wanted, left), left);
                int index = window.index(position);
                assertThat(count == 0
                                || Arrays.equals(
                                        window.bytes(), index, index + count, content, position, position + count))
                        .isTrue();
            }
        }
    }

    @Test
    void bufferDoesNotGrowWithTheSource() throws IOException {
        byte[] content = new byte[16 << 20];
        Window window = new Window(1000).over(source(content, true));
        for (int position = 0; position < content.length; position += 5000) {
            window.fill(position, 5000);
        }
        assertThat(window.bytes().length).isLessThan(3 << 20);
    }

    @Test
    void sliceEndsAtItsOwnEnd() throws IOException {
        Window window = new Window(0).over(source(new byte[] {1, 2, 3, 4}, true).slice(1, 2));
        assertThat(List.of(window.byteAt(0), window.byteAt(1), window.byteAt(2)))
                .containsExactly(2, 3, -1);
    }

    @Test
    void decodedBytesAreTheSameInAnyOrder() throws IOException {
        byte[] content = randomBytes(50_000);
        try (DecodedBytes decoded = gunzip(source(Archives.gzip(content), true))) {
            byte[] into = new byte[300];
            for (int move = 0; move < 200; move++) {
                int position = random.nextInt(content.length);
                int count = decoded.read(position, into, 7, 1 + random.nextInt(200));
                assertThat(count).isPositive();
                assertThat(Arrays.copyOfRange(into, 7, 7 + count))
                        .isEqualTo(Arrays.copyOfRange(content, position, position + count));
                assertThat(decoded.read(content.length + move, into, 0, 1)).isEqualTo(-1);
            }
            assertThat(decoded.read(0, into, 0, 0)).isZero();
            assertThat(decoded.fault()).isEmpty();
        }
    }

    @Test
    void dataCutAnywhereGivesAPrefixAndAFault() throws IOException {
        byte[] content = randomBytes(300);
        byte[] stored = Archives.gzip(content);
        for (int length = 0; length < stored.length; length++) {
            try (DecodedBytes decoded = gunzip(source(Arrays.copyOf(stored, length), true))) {
                byte[] read = new WindowStream(new Window(0).over(decoded), 0).readAllBytes();
                assertThat(read)
                        .isEqualTo(Arrays.copyOf(content, read.length))
                        .hasSizeGreaterThanOrEqualTo(length - 24);
                assertThat(decoded.fault()).contains("the compressed data is cut short");
            }
        }
    }

    @Test
    void storageFailureIsNotTakenForDamage() {
        IOException failure = new IOException("The disk failed.");
        DecodedBytes decoded = gunzip(new ByteSource() {
            @Override
            public long size() {
                return 100;
            }

            @Override
            public int read(long position, byte[] into, int offset, int length) throws IOException {
                throw failure;
            }
        });
        assertThatThrownBy(() -> decoded.read(0, new byte[1], 0, 1)).isSameAs(failure);
        assertThat(decoded.fault()).isEmpty();
    }

    private static DecodedBytes gunzip(ByteSource stored) {
        return new DecodedBytes(new Window(0).over(stored), GZIPInputStream::new);
    }

    private byte[] randomBytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    /** Gives reads of random lengths. */
    private ByteSource source(byte[] content, boolean knowsSize) {
        return new ByteSource() {
            @Override
            public long size() {
                return knowsSize ? content.length : UNKNOWN_SIZE;
            }

            @Override
            public int read(long position, byte[] into, int offset, int length) {
                if (position >= content.length) {
                    return -1;
                }
                int count = (int) Math.min(1 + random.nextInt(length), content.length - position);
                System.arraycopy(content, (int) position, into, offset, count);
                return count;
            }
        };
    }
}
