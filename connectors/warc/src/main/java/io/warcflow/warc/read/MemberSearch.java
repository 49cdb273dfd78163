package io.warcflow.warc.read;

import io.warcflow.files.io.Window;
import java.io.IOException;

/**
 * Finds members of the file itself among bytes that may also show the members of an archive inside a record.
 *
 * <p>Magic bytes, a right checksum and a WARC header prove nothing, because data that does not compress is stored as
 * it is. What proves a start is a chain of sound members that is longer than {@link Codec#proofLength}, or that ends
 * exactly with the file, unless the file may have been cut off inside a record that holds the chain.
 */
final class MemberSearch {
    static final long NONE = Long.MAX_VALUE;

    /** How many records at a file's start must each fill a member for the file to be cut. */
    private static final int PROBED_RECORDS = 3;

    /**
     * Sound members, one after another.
     *
     * @param records whether each of them is one record
     */
    private record Chain(long end, boolean isProven, boolean records) {}

    private final Member member;
    private final Window stored;
    private final Codec codec;

    MemberSearch(Member member) {
        this.member = member;
        this.stored = member.stored();
        this.codec = member.codec();
    }

    /** Whether the file's first records each fill one member, as cutting it needs. */
    boolean membersAreRecords() throws IOException {
        long at = Framing.skipPadding(stored, 0);
        for (int records = 0; records < PROBED_RECORDS && stored.byteAt(at) >= 0; ) {
            if (member.load(at).isLarge()) {
                return records > 0 && startsLargeRecord();
            }
            if (!member.isEmpty() && member.soleRecord() == null) {
                return false;
            }
            records += member.isEmpty() ? 0 : 1;
            at = Framing.skipPadding(stored, member.end());
        }
        return true;
    }

    private boolean startsLargeRecord() throws IOException {
        try {
            return HeaderParser.parse(member.content(), 0).blockEnd() >= Member.BUFFERED;
        } catch (Damage e) {
            return false;
        }
    }

    /** The first proven start of a record in [from, before), or {@link #NONE}. Both neighbours of a cut call this. */
    long start(long from, long before) throws IOException {
        for (long at = candidate(from, before); at < before && stored.byteAt(at) >= 0; ) {
            Chain chain = startsLikeRecord(at) ? chain(at, true) : new Chain(at, false, false);
            if (chain.isProven() && !mayEndAtCut(0, at, chain)) {
                return at;
            }
            at = candidate(Math.max(chain.end(), at + 1), before);
        }
        return NONE;
    }

    /** Where reading goes on after the damaged member that is loaded and drained: a member, or the file's end. */
    long after(long damaged) throws IOException {
        if (member.end() > damaged) {
            long next = Framing.skipPadding(stored, member.end());
            if (stored.byteAt(next) < 0 || stored.startsWith(next, codec.magic())) {
                return next;
            }
        }
        Damage fault = member.fault();
        boolean isCut = fault != null && fault.kind == Damage.Kind.CUT_SHORT;
        boolean nested = false;
        long at = candidate(damaged + 1, NONE);
        while (stored.byteAt(at) >= 0) {
            Chain chain = decodes(at) ? chain(at, false) : new Chain(at, false, false);
            if (chain.isProven()) {
                if (!isCut || !mayEndAtCut(damaged, at, chain)) {
                    return at;
                }
            } else if (chain.end() > at && chain.records() && !nested) {
                nested = mayBeNested(damaged, at, chain.end());
                if (!nested) {
                    return at;
                }
            }
            at = candidate(Math.max(chain.end(), at + 1), NONE);
        }
        return at;
    }

    /** Whether a chain's only proof is the file's end, while a stored block from {@code from} on may reach there too. */
    private boolean mayEndAtCut(long from, long start, Chain chain) throws IOException {
        return chain.end() - start <= codec.proofLength() && codec.mayStore(stored, from, start, chain.end());
    }

    /**
     * Judges a chain that more damage keeps too short for a proof. Inside a record it would lie in a stored block, and
     * be followed by the next one or by that record's trailer; the damage cannot have hidden all of these.
     */
    private boolean mayBeNested(long damaged, long start, long end) throws IOException {
        if (codec.mayStore(stored, damaged, start, end) || stored.byteAt(end) == '\r' || stored.byteAt(end) == '\n') {
            return true;
        }
        long limit = end + codec.proofLength();
        long last = end;
        long next = candidate(end + 1, limit);
        while (next < limit && stored.byteAt(next) >= 0 && !startsLikeRecord(next)) {
            last = next;
            next = candidate(next + 1, limit);
        }
        // A block that begins right after a member's own header is that member's, and encloses nothing.
        int ownHeader = 16;
        int trailer = 8;
        return codec.mayStore(
                stored, stored.startsWith(last, codec.magic()) ? last + ownHeader : last, next, next - trailer);
    }

    private Chain chain(long start, boolean onlyRecords) throws IOException {
        long end = start;
        boolean records = true;
        while (end - start <= codec.proofLength()) {
            long at = Framing.skipPadding(stored, end);
            if (stored.byteAt(at) < 0) {
                break;
            }
            boolean isRecord = member.load(at).isEmpty() || member.soleRecord() != null;
            if ((onlyRecords && !isRecord) || member.drain().fault() != null) {
                return new Chain(end, false, records);
            }
            records &= isRecord;
            end = member.end();
        }
        return new Chain(end, true, records);
    }

    /** A cheap first test, which spares decoding a whole member at every chance match of the magic bytes. */
    private boolean decodes(long at) throws IOException {
        member.peek(at, 64);
        return member.fault() == null;
    }

    private boolean startsLikeRecord(long at) throws IOException {
        Content start = member.peek(at, 4096);
        return start.window().size() > 0 && HeaderParser.startsRecord(start, 0);
    }

    /** The next place with a member's magic bytes; else {@code before} or the end of the file. */
    private long candidate(long from, long before) throws IOException {
        byte[] magic = codec.magic();
        long at = from;
        while (at < before) {
            int available = (int) Math.min(stored.fill(at, 1), before - at);
            if (available == 0) {
                return at;
            }
            byte[] bytes = stored.bytes();
            int index = stored.index(at);
            int i = 0;
            while (i < available && bytes[index + i] != magic[0]) {
                i++;
            }
            at += i;
            if (i < available) {
                if (stored.startsWith(at, magic)) {
                    return at;
                }
                at++;
            }
        }
        return before;
    }
}
