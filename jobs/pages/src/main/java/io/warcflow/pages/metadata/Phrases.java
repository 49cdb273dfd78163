package io.warcflow.pages.metadata;

import io.warcflow.pages.html.References;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes short, well-formed lines of what pages state. */
public final class Phrases {
    private static final int LONGEST_STATED = 16_384;
    private static final Pattern TAG = Pattern.compile("(</?(?:p|br|li|div|h\\d)\\b[^<>]*+>)|</?[a-zA-Z][^<>]*+>");

    private Phrases() {}

    /** At most {@code limit} characters with single spaces, no controls and no lone surrogates; null if none remain. */
    public static @Nullable String clean(String stated, int limit) {
        String value = withoutMarkup(cut(stated, LONGEST_STATED));
        return value.length() <= limit && isLine(value) ? value : line(value, limit);
    }

    /** Whether it is only printable ASCII with single spaces between, as most are. */
    private static boolean isLine(String value) {
        int before = ' ';
        for (int at = 0; at < value.length(); at++) {
            int c = value.charAt(at);
            if (c > '~' || c < ' ' || c + before == 2 * ' ') {
                return false;
            }
            before = c;
        }
        return before != ' ';
    }

    /** Templates put entities into JSON, escape attributes twice, and paste whole paragraphs of HTML. */
    private static String withoutMarkup(String value) {
        if (value.startsWith("<p>") || (value.indexOf('<') >= 0 && value.contains("</"))) {
            value = TAG.matcher(value).replaceAll(tag -> tag.group(1) == null ? "" : " ");
        }
        int ampersand = value.indexOf('&');
        return ampersand < 0 || value.indexOf(';', ampersand) < 0 ? value : References.decode(value);
    }

    private static @Nullable String line(String value, int limit) {
        char[] line = new char[Math.min(value.length(), limit)];
        int length = 0;
        boolean gap = false;
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c <= ' ' || (c >= 0x7F && c <= 0xA0) || (c >= 0x2000 && Character.isSpaceChar(c))) {
                gap |= length > 0 && c != 0;
            } else if (c != 0xAD && c != 0x200B && c != 0xFEFF) {
                boolean pair = Character.isHighSurrogate(c)
                        && i + 1 < value.length()
                        && Character.isLowSurrogate(value.charAt(i + 1));
                if (length + (gap ? 1 : 0) + (pair ? 2 : 1) > limit) {
                    break;
                }
                if (gap) {
                    line[length++] = ' ';
                    gap = false;
                }
                line[length++] = Character.isSurrogate(c) && !pair ? '\uFFFD' : c;
                if (pair) {
                    line[length++] = value.charAt(++i);
                }
            }
        }
        return length == 0 ? null : new String(line, 0, length);
    }

    /** At most {@code limit} characters, without half of a surrogate pair. */
    public static String cut(String value, int limit) {
        if (value.length() <= limit) {
            return value;
        }
        return value.substring(0, Character.isHighSurrogate(value.charAt(limit - 1)) ? limit - 1 : limit);
    }
}
