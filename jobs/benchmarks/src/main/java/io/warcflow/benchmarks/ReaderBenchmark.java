package io.warcflow.benchmarks;

import static java.util.Objects.requireNonNull;

import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;
import io.warcflow.files.Outcome;
import io.warcflow.files.input.InputFile;
import io.warcflow.files.input.OpenFile;
import io.warcflow.files.source.RangeFormat;
import io.warcflow.warc.RecordType;
import io.warcflow.warc.WarcRecord;
import io.warcflow.warc.WarcSource;
import io.warcflow.warc.http.Payload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.zip.GZIPInputStream;
import org.netpreserve.jwarc.WarcReader;
import org.netpreserve.jwarc.WarcResponse;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Our reader on one core, beside jwarc and beside inflating alone. */
@Command(name = "reader", description = "CPU time to read every payload, beside jwarc and bare inflation.")
final class ReaderBenchmark implements Callable<Integer> {
    private static final String OURS = "warcflow, every payload";
    private static final String JWARC = "jwarc, every payload";

    /** Bare libdeflate is given whole members, so it is measured only on files whose members fit these. */
    private static final int STORED_BUFFER = 32 << 20;

    private static final int DECODED_BUFFER = 64 << 20;

    @Parameters(paramLabel = "ARCHIVE", arity = "1..*")
    private List<Path> archives;

    @Option(names = "--rounds", defaultValue = "5")
    private int rounds;

    /** Records and bytes that a contender saw, which show that they did the same work. */
    private record Work(long records, long bytes) {
        Work plus(long moreRecords, long moreBytes) {
            return new Work(records + moreRecords, bytes + moreBytes);
        }
    }

    private interface Contender {
        Work read(Path archive) throws IOException;
    }

    private final byte[] stored = new byte[STORED_BUFFER];
    private final byte[] decoded = new byte[DECODED_BUFFER];

    @Override
    public Integer call() throws Exception {
        try (RangeFormat.Session<WarcRecord> session =
                WarcSource.builder().format().openSession()) {
            Map<String, Contender> contenders = new LinkedHashMap<>();
            contenders.put(OURS, archive -> ours(session, archive));
            contenders.put(JWARC, this::jwarc);
            contenders.put("zlib, inflating alone", this::zlib);
            contenders.put("libdeflate, inflating alone", this::libdeflate);
            measure(contenders);
        }
        return 0;
    }

    private void measure(Map<String, Contender> contenders) throws Exception {
        Map<String, Work> work = new LinkedHashMap<>();
        Map<String, Callable<Double>> timed = new LinkedHashMap<>();
        for (Map.Entry<String, Contender> contender : contenders.entrySet()) {
            try {
                work.put(contender.getKey(), readAll(contender.getValue()));
                timed.put(contender.getKey(), () -> Rounds.cpuSeconds(() -> readAll(contender.getValue())));
            } catch (IOException | RuntimeException e) {
                System.out.println(contender.getKey() + ": cannot read this input (" + e.getMessage() + ")");
            }
        }
        Map<String, Double> seconds = Rounds.medians(rounds, timed);
        double ours = requireNonNull(seconds.get(OURS));
        System.out.printf("%-28s %8s %10s %16s %12s%n", "", "CPU s", "records", "bytes", "time / ours");
        seconds.forEach((name, taken) -> {
            Work done = requireNonNull(work.get(name));
            System.out.printf(
                    Locale.ROOT,
                    "%-28s %8.2f %,10d %,16d %12.2f%n",
                    name,
                    taken,
                    done.records,
                    done.bytes,
                    taken / ours);
        });
    }

    private Work readAll(Contender contender) throws IOException {
        Work all = new Work(0, 0);
        for (Path archive : archives) {
            Work one = contender.read(archive);
            all = all.plus(one.records, one.bytes);
        }
        return all;
    }

    /** Both readers undo the transfer coding and leave the content coding, on which jwarc can hang. */
    private static Work ours(RangeFormat.Session<WarcRecord> session, Path archive) throws IOException {
        Work work = new Work(0, 0);
        try (OpenFile file = OpenFile.open(InputFile.named(archive.toString()))) {
            RangeFormat.Cursor<WarcRecord> cursor =
                    session.read(archive.toString(), file, 0, RangeFormat.END_OF_FILE, null);
            for (Outcome<WarcRecord> outcome = cursor.next(); outcome != null; outcome = cursor.next()) {
                if (outcome instanceof Outcome.Value<WarcRecord> value) {
                    WarcRecord record = value.value();
                    Payload body = record.http()
                            .filter(http -> record.type() == RecordType.RESPONSE)
                            .map(http -> http.body(WarcSource.DEFAULT_PAYLOAD_LIMIT))
                            .orElseGet(record::block);
                    work = work.plus(1, body.length());
                }
            }
        }
        return work;
    }

    private Work jwarc(Path archive) throws IOException {
        try (InputStream start = Files.newInputStream(archive)) {
            int first = start.read();
            if (first == 0x28 || first == 0x5d) {
                throw new IOException("jwarc hangs at the end of a zstd file");
            }
        }
        Work work = new Work(0, 0);
        try (WarcReader reader = new WarcReader(archive)) {
            for (org.netpreserve.jwarc.WarcRecord record : reader) {
                ReadableByteChannel body = record instanceof WarcResponse response
                                && record.contentType().subtype().equals("http")
                        ? response.http().body()
                        : record.body();
                long bytes = 0;
                for (int count = 0; count >= 0; count = body.read(ByteBuffer.wrap(decoded, 0, 1 << 20))) {
                    bytes += count;
                }
                work = work.plus(1, bytes);
            }
        }
        return work;
    }

    private Work zlib(Path archive) throws IOException {
        long bytes = 0;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(archive), 1 << 16)) {
            for (int count = 0; count >= 0; count = in.read(decoded, 0, 1 << 20)) {
                bytes += count;
            }
        }
        return new Work(0, bytes);
    }

    private Work libdeflate(Path archive) throws IOException {
        long bytes = 0;
        try (FileChannel file = FileChannel.open(archive);
                LibdeflateDecompressor inflater = new LibdeflateDecompressor()) {
            for (long position = 0; position < file.size(); ) {
                int available = file.read(ByteBuffer.wrap(stored), position);
                int used = 0;
                try {
                    while (used < available) {
                        var member =
                                inflater.gzipDecompressEx(stored, used, available - used, decoded, 0, decoded.length);
                        used += member.inputBytesConsumed();
                        bytes += member.outputBytesProduced();
                    }
                } catch (LibdeflateException endsInsideMember) {
                    if (used == 0) {
                        throw new IOException("no gzip member that fits the buffers", endsInsideMember);
                    }
                }
                position += used;
            }
        }
        return new Work(0, bytes);
    }
}
