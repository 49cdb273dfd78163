package io.warcflow.shards;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/**
 * Keys as parts of file names. Percent-encoding can be undone, so it keeps keys apart; a shortened key has a
 * {@code ~}, which no other has, and a hash of the whole. Changing any of this renames the files of running jobs.
 */
final class SafeKeys {
    /** Half a path segment, which the standard name leaves free even at the most shards and panes. */
    static final int MAX_BYTES = 100;

    /** Room for the hash and a few letters. */
    static final int MIN_BYTES = 40;

    private static final int HASH_BYTES = 16;
    private static final HexFormat ESCAPES = HexFormat.of().withPrefix("%").withUpperCase();

    private SafeKeys() {}

    static String encode(String key, int maxBytes) {
        if (key.isEmpty()) {
            return "%empty";
        }
        StringBuilder name = new StringBuilder();
        int bytes = 0;
        int keptIfShortened = 0;
        for (int at = 0; at < key.length(); at = key.offsetByCodePoints(at, 1)) {
            String character = Character.toString(key.codePointAt(at));
            String piece = isPlain(key, at) ? character : escape(character);
            name.append(piece);
            bytes += FileNames.bytes(piece);
            if (bytes + 1 + 2 * HASH_BYTES <= maxBytes) {
                keptIfShortened = name.length();
            }
        }
        if (bytes <= maxBytes) {
            return name.toString();
        }
        // Of the encoded key, since UTF-8 would turn all lone surrogates into one question mark.
        byte[] hash = Sha256.digest().digest(name.toString().getBytes(UTF_8));
        return name.substring(0, keptIfShortened) + "~" + HexFormat.of().formatHex(hash, 0, HASH_BYTES);
    }

    private static boolean isPlain(String key, int at) {
        int character = key.codePointAt(at);
        return switch (character) {
            case '-', '_' -> at > 0;
            case '.' -> at > 0 && at < key.length() - 1;
            // The word between hyphens marks a late file.
            case 'p' -> !(key.startsWith("pane", at) && isHyphenOrEdge(key, at - 1) && isHyphenOrEdge(key, at + 4));
            default -> Character.isLetterOrDigit(character) || (at > 0 && isMark(character));
        };
    }

    private static boolean isHyphenOrEdge(String key, int at) {
        return at < 0 || at == key.length() || key.charAt(at) == '-';
    }

    /** Many scripts write their vowels as marks. */
    private static boolean isMark(int character) {
        int type = Character.getType(character);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }

    private static String escape(String character) {
        return character.length() == 1 && Character.isSurrogate(character.charAt(0))
                ? "%u" + ESCAPES.toHexDigits(character.charAt(0))
                : ESCAPES.formatHex(character.getBytes(UTF_8));
    }
}
