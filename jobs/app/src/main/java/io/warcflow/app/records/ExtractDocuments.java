package io.warcflow.app.records;

import io.warcflow.files.Outcome;
import io.warcflow.files.Reject;
import io.warcflow.files.Step;
import io.warcflow.pages.PageExtractor;
import io.warcflow.pages.PageType;
import io.warcflow.warc.WarcRecord;
import io.warcflow.warc.http.Payload;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a document of each successful HTML, XHTML or plain-text record, and says why it leaves any other. */
public final class ExtractDocuments extends Step<WarcRecord, Document> {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(ExtractDocuments.class);

    /** A page needs several times its size while it is extracted and written, so huge ones take turns. */
    private static final int HUGE_PAGE = 16 << 20;

    private static final Semaphore HUGE_PAGE_TURN = new Semaphore(1);

    private transient PageExtractor extractor;

    @Override
    public void open(OpenContext context) {
        extractor = PageExtractor.create();
    }

    @Override
    protected void apply(WarcRecord record, Collector<Outcome<Document>> out) throws InterruptedException {
        if (!isSuccessful(record)) {
            out.collect(Outcome.skipped("http-status"));
            return;
        }
        String contentType = record.contentType()
                .filter(value -> !value.isEmpty())
                .or(() -> record.header().fields().first("WARC-Identified-Payload-Type"))
                .filter(value -> value.contains("/"))
                .orElse(null);
        if (contentType != null && PageType.of(contentType).isEmpty()) {
            out.collect(Outcome.skipped("media-type"));
        } else if (record.payload().length() < HUGE_PAGE) {
            extract(record, contentType, out);
        } else {
            HUGE_PAGE_TURN.acquire();
            try {
                extract(record, contentType, out);
            } finally {
                HUGE_PAGE_TURN.release();
            }
        }
    }

    private static boolean isSuccessful(WarcRecord record) {
        return record.http().map(http -> http.status().orElse(0) / 100 == 2).orElse(true);
    }

    private void extract(WarcRecord record, @Nullable String contentType, Collector<Outcome<Document>> out) {
        Outcome<Document> outcome = outcome(record, contentType);
        if (outcome instanceof Outcome.Value) {
            Truncation.count(record.payload(), out);
        }
        out.collect(outcome);
    }

    private Outcome<Document> outcome(WarcRecord record, @Nullable String contentType) {
        Payload payload = record.payload();
        if (payload.truncated().equals(Optional.of(Payload.UNSUPPORTED_CODING))) {
            return reject(
                    record, Payload.UNSUPPORTED_CODING, "the page is compressed in a way that cannot be decoded.");
        }
        if (payload.length() == 0) {
            return Outcome.skipped("empty");
        }
        byte[] bytes = bytesToExtract(payload);
        Optional<PageType> type = contentType == null ? PageType.sniff(bytes) : PageType.of(contentType);
        if (type.isEmpty() || PageType.isBinary(bytes, contentType)) {
            return Outcome.skipped("binary");
        }
        try {
            return Outcome.of(Document.of(record, extractor.extract(bytes, type.get(), contentType)));
        } catch (RuntimeException e) {
            // One page that trips the parser must not end a job that has run for days, at every resume.
            LOG.warn("Cannot extract {}", record, e);
            return reject(record, "extraction-failed", "the page's text could not be extracted (" + e + ").");
        }
    }

    /**
     * Of a payload that our limit has cut anyway, only the start. It is mostly a bomb, and the text of 64 MiB takes four
     * times that while it is built, which a heap of 512 MB does not have.
     */
    private static byte[] bytesToExtract(Payload payload) {
        boolean cut = payload.truncated().equals(Optional.of(Payload.LIMIT));
        byte[] bytes = new byte[cut ? Math.min(payload.length(), HUGE_PAGE) : payload.length()];
        payload.buffer().get(bytes);
        return bytes;
    }

    private static Outcome<Document> reject(WarcRecord record, String reason, String what) {
        return Outcome.rejected(Reject.at(record.file(), record.offset(), record.length(), reason, what)
                .withId(record.id()));
    }
}
