package io.warcflow.pages.html;

import static java.nio.charset.StandardCharsets.US_ASCII;

/** Reads the name and the attributes of one tag after another. */
final class TagReader {
    private static final byte ENDS_TAG_NAME = 1;
    private static final byte ENDS_ATTRIBUTE_NAME = 2;
    private static final byte ENDS_VALUE = 4;
    private static final byte[] CLASSES = new byte[256];

    private static final long CLASS_OPENING = Scan.word(" class=\"".getBytes(US_ASCII), 0);
    private static final long SPACED_CLOSING = ' ' | '/' << 8 | '>' << 16;

    static {
        " \t\n\f\r>".chars().forEach(c -> CLASSES[c] = ENDS_TAG_NAME | ENDS_ATTRIBUTE_NAME | ENDS_VALUE);
        CLASSES['/'] = ENDS_TAG_NAME | ENDS_ATTRIBUTE_NAME;
        CLASSES['='] = ENDS_ATTRIBUTE_NAME;
    }

    private final Attributes attributes;

    // Of the tag that was read last.
    long name;
    boolean selfClosing;

    TagReader(Attributes attributes) {
        this.attributes = attributes;
    }

    static boolean endsName(byte c) {
        return (CLASSES[c & 0xFF] & ENDS_TAG_NAME) != 0;
    }

    /** Reads from the name on. Returns where the tag ends, or -1 if the page does first. */
    int read(byte[] bytes, int from, int to) {
        selfClosing = false;
        attributes.clear();
        if (from < to - Long.BYTES) {
            long eight = Scan.word(bytes, from);
            int length = Scan.before(Names.signs(eight));
            int next = bytes[from + length];
            name = Names.keyOf(eight, length);
            if (next == ' ') {
                return attributes(bytes, from + length, to);
            }
            if (next == '>') {
                return from + length + 1;
            }
        }
        return anyTag(bytes, from, to);
    }

    private int anyTag(byte[] bytes, int from, int to) {
        int at = endOfName(bytes, from, to, ENDS_TAG_NAME);
        name = Names.keyOf(bytes, from, at);
        return attributes(bytes, at, to);
    }

    /** Reads attributes, and returns where the tag ends, or -1. Four in ten are a class. */
    private int attributes(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to - Long.BYTES) {
            long opening = Scan.word(bytes, at);
            if ((byte) opening == '>') {
                return at + 1;
            }
            if (opening == CLASS_OPENING) {
                int close = Scan.findRare(bytes, at + Long.BYTES, to, '"');
                attributes.addClass(at + Long.BYTES, close);
                at = close + 1;
            } else if ((opening & 0xFFFFFF) == SPACED_CLOSING) {
                selfClosing = true;
                return at + " />".length();
            } else {
                at = (byte) opening == ' ' ? usualAttribute(bytes, at, to) : anyAttribute(bytes, at, to);
            }
        }
        while (at < to && bytes[at] != '>') {
            at = anyAttribute(bytes, at, to);
        }
        return at < to ? at + 1 : -1;
    }

    /** Reads an attribute after one space. Nearly all have letters, digits and hyphens, and then double quotes. */
    private int usualAttribute(byte[] bytes, int space, int to) {
        long key = 0;
        int at = space + 1;
        while (at < to - Long.BYTES - 1) {
            long eight = Scan.word(bytes, at);
            int length = Scan.before(Names.unusualSigns(eight));
            key = Names.extend(key, eight, length);
            at += length;
            if (length > 0 && bytes[at] == '=') {
                if (bytes[at + 1] != '"') {
                    return value(bytes, key, at + 1, to);
                }
                int close = Scan.findRare(bytes, at + 2, to, '"');
                attributes.add(key, at + 2, close);
                return close + 1;
            }
            if (length < Long.BYTES) {
                break;
            }
        }
        return anyAttribute(bytes, space, to);
    }

    /** Passes over what parts attributes, or reads one of any form. */
    private int anyAttribute(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] != '>' && endsName(bytes[at])) {
            at++;
        }
        if (at == to || bytes[at] == '>') {
            selfClosing = bytes[at - 1] == '/';
            return at;
        }
        // After indentation, the usual form may go on.
        return at > from + 1 && bytes[at - 1] == ' ' ? at - 1 : attribute(bytes, at, to);
    }

    /** Of a name, the first character may be any. */
    private static int endOfName(byte[] bytes, int from, int to, int ending) {
        int at = from + 1;
        while (at < to && (CLASSES[bytes[at] & 0xFF] & ending) == 0) {
            at++;
        }
        return at;
    }

    private int attribute(byte[] bytes, int from, int to) {
        int at = endOfName(bytes, from, to, ENDS_ATTRIBUTE_NAME);
        long key = Names.keyOf(bytes, from, at);
        at = Scan.skipSpace(bytes, at, to);
        if (at == to || bytes[at] != '=') {
            attributes.add(key, at, at);
            return at;
        }
        return value(bytes, key, at + 1, to);
    }

    /** Reads what follows an attribute's equals sign. */
    private int value(byte[] bytes, long key, int from, int to) {
        int at = Scan.skipSpace(bytes, from, to);
        if (at < to && (bytes[at] == '"' || bytes[at] == '\'')) {
            int close = Scan.findRare(bytes, at + 1, to, bytes[at]);
            attributes.add(key, at + 1, close);
            return close + 1;
        }
        int value = at;
        while (at < to && (CLASSES[bytes[at] & 0xFF] & ENDS_VALUE) == 0) {
            at++;
        }
        attributes.add(key, value, at);
        return at;
    }
}
