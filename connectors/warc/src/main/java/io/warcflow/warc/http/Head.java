package io.warcflow.warc.http;

/** Where a message's start line, its fields, their end and its body lie in a block. */
record Head(int start, int fields, int end, int body) {
    static final Head NONE = new Head(0, 0, 0, 0);

    private static final String VERSION = "http/";

    /**
     * A head ends at its blank line. Where that was left out, it ends at a line that can only be content, or, if no
     * blank line follows at all, at the first line that is no field.
     */
    static Head scan(byte[] block, int start) {
        int fields = nextLine(block, start);
        int firstStray = block.length;
        for (int line = fields; line < block.length; line = nextLine(block, line)) {
            int at = line;
            while (at < block.length && block[at] == '\r') {
                at++;
            }
            if (at == block.length || block[at] == '\n') {
                return new Head(start, fields, line, Math.min(at + 1, block.length));
            }
            if (firstStray == block.length && !isField(block, line)) {
                firstStray = line;
            }
            if (block[line] == '<' || block[line] == '{' || Sniffer.isBinary(block[line] & 0xff)) {
                break;
            }
        }
        return new Head(start, fields, firstStray, firstStray);
    }

    static boolean hasVersion(byte[] block, int start) {
        if (block.length - start < VERSION.length()) {
            return false;
        }
        for (int i = 0; i < VERSION.length(); i++) {
            if (Character.toLowerCase(block[start + i] & 0xff) != VERSION.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** The code in the status line that begins here, or -1. */
    static int status(byte[] block, int start) {
        int digits = skipSpaces(block, skipToken(block, start + VERSION.length()));
        int status = 0;
        int at = digits;
        while (at < block.length && at - digits <= 3 && block[at] >= '0' && block[at] <= '9') {
            status = status * 10 + block[at++] - '0';
        }
        return at - digits == 3 ? status : -1;
    }

    static int skipBlank(byte[] block, int at) {
        while (at < block.length && (block[at] == '\r' || block[at] == '\n' || isSpace(block[at]))) {
            at++;
        }
        return at;
    }

    static int skipToken(byte[] block, int at) {
        while (at < block.length && isToken(block[at])) {
            at++;
        }
        return at;
    }

    /** A field, its continuation, or a name that the end of the block cuts off. */
    private static boolean isField(byte[] block, int line) {
        int colon = skipSpaces(block, skipToken(block, line));
        return isSpace(block[line]) || colon == block.length || block[colon] == ':';
    }

    private static int skipSpaces(byte[] block, int at) {
        while (at < block.length && isSpace(block[at])) {
            at++;
        }
        return at;
    }

    private static int nextLine(byte[] block, int at) {
        while (at < block.length && block[at] != '\n') {
            at++;
        }
        return at == block.length ? at : at + 1;
    }

    private static boolean isSpace(byte b) {
        return b == ' ' || b == '\t';
    }

    private static boolean isToken(byte b) {
        int letter = b | 0x20;
        return (letter >= 'a' && letter <= 'z') || (b >= '0' && b <= '9') || "-_.!#$%&'*+^`|~".indexOf(b) >= 0;
    }
}
