package io.warcflow.pages.html;

/** Cuts UTF-8 into tags and text as the HTML standard's tokenizer does, and hands them on. It copies nothing. */
final class Tokenizer {
    private final TreeBuilder tree;
    private final PageText text;
    private final TagReader tags;
    private final EndTags endTags;
    private byte[] page = {};
    private int end;
    private boolean xhtml;

    Tokenizer(TreeBuilder tree, PageText text, TagReader tags, EndTags endTags) {
        this.endTags = endTags;
        this.tree = tree;
        this.text = text;
        this.tags = tags;
    }

    /** In XHTML every element can close itself, and CDATA sections are text. */
    void read(byte[] bytes, int from, int to, boolean isXhtml) {
        page = bytes;
        end = to;
        xhtml = isXhtml;
        try {
            cut(bytes, from, to);
        } finally {
            page = new byte[0];
        }
    }

    private void cut(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to) {
            if (bytes[at] != '<' || at + 1 == to) {
                at = text(bytes, at, to);
            } else if (bytes[at + 1] == '/') {
                at = endTag(bytes, at, to);
            } else {
                at = Scan.isLetter(bytes[at + 1]) ? startTag(bytes, at + 1, to) : otherMarkup(at);
            }
        }
    }

    private int text(byte[] bytes, int from, int to) {
        int first = (bytes[from] & 0xFF) > ' ' ? from : Scan.skipBlanks(bytes, from, to);
        if (first > from && first < to && bytes[first] == '<') {
            text.addBlanks(from, first);
            return first;
        }
        return words(bytes, from, first, to);
    }

    private int words(byte[] bytes, int from, int first, int to) {
        int next = Scan.findRare(bytes, Math.min(first + 1, to), to, '<');
        text.add(from, first, next, Characters.REFERENCES);
        return next;
    }

    private int otherMarkup(int at) {
        int next = page[at + 1];
        if (next == '/' && at + 2 < end) {
            return Scan.isLetter(page[at + 2]) ? anyEndTag(at + 2) : past(Scan.find(page, at + 2, end, '>'), 1);
        }
        if (next == '!' || next == '?') {
            return declaration(at);
        }
        text.add(at, at, at + 1, 0);
        return at + 1;
    }

    private int startTag(byte[] bytes, int from, int to) {
        int after = tags.read(bytes, from, to);
        if (after < 0) {
            return to;
        }
        Tag tag = Tag.of(tags.name);
        endTags.position = after;
        return !tags.selfClosing && tree.startPlain(tag) ? tree.after(from - 1, after) : startByRules(tag, from, after);
    }

    private int startByRules(Tag tag, int from, int after) {
        if (!tree.start(tag, tags.name, tags.selfClosing, xhtml)) {
            return tree.after(from - 1, after);
        }
        int close = tag == Tag.PLAINTEXT ? end : tag == Tag.SCRIPT ? endOfScript(after) : endOfRawText(after, tag);
        tree.rawText(tag, after, close);
        return close;
    }

    /** Nearly every end tag is the one that is due, and then there is nothing to search for or to look up. */
    private int endTag(byte[] bytes, int at, int to) {
        Tag due = tree.innermost();
        if (at + 2 > to - Long.BYTES || (Scan.word(bytes, at + 2) & due.endingMask) != due.ending) {
            return otherMarkup(at);
        }
        tree.endInnermost();
        return at + due.length + "</>".length();
    }

    private int anyEndTag(int from) {
        int after = tags.read(page, from, end);
        if (after < 0) {
            return end;
        }
        tree.end(Tag.of(tags.name), tags.name);
        return after;
    }

    /** A comment, a doctype, a processing instruction or a CDATA section. */
    private int declaration(int at) {
        if (Scan.startsWith(page, at, end, "<!--")) {
            for (int close = Scan.find(page, at + 4, end, '>');
                    close < end;
                    close = Scan.find(page, close + 1, end, '>')) {
                // The opening dashes count too, as in <!-->, but not for the ending with a "!".
                int dashes = page[close - 1] == '!' && close >= at + 7 ? close - 3 : close - 2;
                if (page[dashes] == '-' && page[dashes + 1] == '-') {
                    return close + 1;
                }
            }
            return end;
        }
        if ((xhtml || tree.isForeign()) && Scan.startsWith(page, at, end, "<![cdata[")) {
            int close = Scan.find(page, at + 9, end, "]]>");
            text.add(at + 9, Scan.skipSpace(page, at + 9, close), close, 0);
            return past(close, 3);
        }
        return past(Scan.find(page, at + 2, end, '>'), 1);
    }

    private int endOfRawText(int from, Tag tag) {
        int at = Scan.findFarTag(page, from, end);
        while (at < end && !(at + 1 < end && page[at + 1] == '/' && isName(at + 2, tag.name()))) {
            at = Scan.find(page, at + 1, end, '<');
        }
        return at;
    }

    /** Between {@code <!--} and {@code -->}, a script may write out another script, whose end tag is not its own. */
    private int endOfScript(int from) {
        // While a comment is open: how far its end has been looked for. Else -1.
        int searched = -1;
        boolean nested = false;
        for (int at = Scan.findFarTag(page, from, end); at < end - 1; at = Scan.findFarTag(page, at + 1, end)) {
            if (searched >= 0) {
                searched = Scan.find(page, searched, at, "-->") < at ? -1 : at;
                nested &= searched >= 0;
            }
            if (page[at + 1] == '/' && isName(at + 2, "SCRIPT")) {
                if (!nested) {
                    return at;
                }
                nested = false;
            } else if (searched >= 0) {
                nested |= isName(at + 1, "SCRIPT");
            } else if (page[at + 1] == '!' && Scan.startsWith(page, at, end, "<!--")) {
                searched = at + 2;
            }
        }
        return end;
    }

    private boolean isName(int at, String upperCase) {
        int after = at + upperCase.length();
        if (after >= end || !TagReader.endsName(page[after])) {
            return false;
        }
        for (int i = 0; i < upperCase.length(); i++) {
            if ((page[at + i] & ~0x20) != upperCase.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private int past(int found, int length) {
        return found == end ? end : found + length;
    }
}
