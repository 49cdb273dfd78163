package io.warcflow.warc.read;

import static java.util.Objects.requireNonNull;

import io.warcflow.files.io.ByteSource;
import io.warcflow.files.io.Window;
import io.warcflow.warc.read.HeaderParser.Head;
import java.io.IOException;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The decoded bytes of members that do not each hold one small record: a file gzipped as a whole, a huge record, or
 * members that ignore the records' bounds. It ends with a member, and takes in the next only when a record needs it.
 */
final class MemberRun implements ByteSource, Content {
    /** How far ahead {@link #continuesRecord} looks, in decoded bytes. */
    private static final long LOOK_AHEAD = 64L << 20;

    /** A member at a stored {@code offset} whose bytes begin at {@code start} in the run. */
    record Span(long offset, long start) {}

    private final Member member;
    private final Window window;
    private final NavigableMap<Long, Span> spans = new TreeMap<>();
    private long recordStart;
    private long grantedTo;
    private long brokenMember = -1;

    MemberRun(Member member, Window window, long offset) {
        this.member = member;
        this.window = window.over(this);
        spans.put(0L, new Span(offset, 0));
    }

    Span spanAt(long position) {
        return requireNonNull(spans.floorEntry(position)).getValue();
    }

    private Span lastSpan() {
        return spans.lastEntry().getValue();
    }

    /** Forgets the members before the one in which a record starts. */
    void beginRecord(long position) {
        spans.headMap(spanAt(position).start(), false).clear();
        recordStart = position;
    }

    /** The offset of the damaged member that a record ran into, or -1. */
    long brokenMember() {
        return brokenMember;
    }

    @Override
    public Window window() {
        return window;
    }

    @Override
    public long size() {
        return UNKNOWN_SIZE;
    }

    @Override
    public int read(long position, byte[] into, int offset, int length) throws IOException {
        Span span = spanAt(position);
        return member.load(span.offset()).read(position - span.start(), into, offset, length);
    }

    @Override
    public boolean mayReach(long end) throws IOException {
        Span last = lastSpan();
        return !member.load(last.offset()).hasEnded() || end <= last.start() + member.decodedSize() || extend(end);
    }

    @Override
    public boolean extend(long needed) throws IOException {
        Span last = lastSpan();
        if (member.load(last.offset()).drain().fault() != null) {
            return false;
        }
        long start = last.start() + member.decodedSize();
        long next = nextWithData(member.end());
        if (next < 0) {
            return false;
        }
        Damage fault = member.fault();
        if (fault != null && fault.kind != Damage.Kind.CUT_SHORT) {
            brokenMember = next;
            return false;
        }
        if (needed > grantedTo && !continuesRecord(next, needed - start)) {
            return false;
        }
        grantedTo = Math.max(grantedTo, needed);
        spans.put(start, new Span(next, start));
        return true;
    }

    /** Loads the first member from here that is not empty, and returns its offset, or -1 at the file's end. */
    private long nextWithData(long from) throws IOException {
        for (long at = from; ; at = member.end()) {
            at = Framing.skipPadding(member.stored(), at);
            if (member.stored().byteAt(at) < 0) {
                return -1;
            }
            if (!member.load(at).isEmpty()) {
                return at;
            }
        }
    }

    /**
     * Tells a record that spans members from one whose length is false. After a false length come members that are
     * records themselves. So they do where an archive is stored in a record, but then the outer one's end shows.
     */
    private boolean continuesRecord(long next, long missing) throws IOException {
        long left = missing;
        for (long at = next; at >= 0 && missing - left < LOOK_AHEAD; at = nextWithData(member.end())) {
            Head head = member.load(at).soleRecord();
            if (head == null) {
                boolean overranOwnMember =
                        spans.size() == 1 && recordStart == lastSpan().start();
                return at == next
                        ? !overranOwnMember || !HeaderParser.startsRecord(member.content(), 0)
                        : member.fault() == null && !HeaderParser.startsRecord(member.content(), 0);
            }
            if (left < member.decodedSize()) {
                int trailer = 4;
                return left == head.blockEnd() + trailer && member.decodedSize() == left + trailer;
            }
            left -= member.decodedSize();
        }
        return false;
    }
}
