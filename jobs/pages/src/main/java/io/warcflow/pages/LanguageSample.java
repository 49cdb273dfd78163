package io.warcflow.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.optimaize.langdetect.cybozu.util.CharNormalizer;
import java.lang.Character.UnicodeScript;
import java.util.EnumMap;
import java.util.Map;

/**
 * Words from places spread evenly over a text, without addresses, and in its main script alone. Latin names and terms
 * would otherwise outvote the Chinese or Russian around them.
 *
 * @param script {@code HAN} stands for Chinese, Japanese and Korean together
 * @param letters how many the words have
 */
record LanguageSample(String words, UnicodeScript script, int letters, int kana, int hangul) {
    private static final int PLACES = 12;
    private static final int BYTES_PER_PLACE = 160;

    static LanguageSample of(Text text) {
        String excerpt = excerpt(text.utf8());
        UnicodeScript[] scripts = new UnicodeScript[excerpt.length()];
        Map<UnicodeScript, int[]> counts = new EnumMap<>(UnicodeScript.class);
        int kana = 0;
        int hangul = 0;
        for (int i = 0; i < scripts.length; i++) {
            UnicodeScript script = scriptOf(excerpt.charAt(i));
            if (script == UnicodeScript.HIRAGANA || script == UnicodeScript.KATAKANA) {
                kana++;
                script = UnicodeScript.HAN;
            } else if (script == UnicodeScript.HANGUL) {
                hangul++;
                script = UnicodeScript.HAN;
            }
            scripts[i] = script;
            counts.computeIfAbsent(script, unused -> new int[1])[0]++;
        }
        counts.remove(UnicodeScript.COMMON);
        UnicodeScript main = UnicodeScript.UNKNOWN;
        int letters = 0;
        for (var count : counts.entrySet()) {
            if (count.getValue()[0] * weight(count.getKey()) > letters * weight(main)) {
                main = count.getKey();
                letters = count.getValue()[0];
            }
        }
        return new LanguageSample(wordsIn(main, excerpt, scripts), main, letters, kana, hangul);
    }

    /** An ideograph says about as much as three letters, and Latin words stray into other texts more than the reverse. */
    private static int weight(UnicodeScript script) {
        return script == UnicodeScript.HAN ? 6 : script == UnicodeScript.LATIN ? 2 : 3;
    }

    /** {@code COMMON} for all that is no part of a word. */
    private static UnicodeScript scriptOf(char c) {
        if (!Character.isAlphabetic(c) && Character.getType(c) != Character.NON_SPACING_MARK) {
            return UnicodeScript.COMMON;
        }
        return c < 0x80 ? UnicodeScript.LATIN : UnicodeScript.of(c);
    }

    private static String wordsIn(UnicodeScript main, String excerpt, UnicodeScript[] scripts) {
        StringBuilder words = new StringBuilder(excerpt.length());
        boolean inWord = false;
        for (int i = 0; i < scripts.length; i++) {
            if (scripts[i] == main) {
                // The profiles know few words in capitals.
                char c = excerpt.charAt(i);
                words.append(CharNormalizer.normalize(inWord ? Character.toLowerCase(c) : c));
                inWord = true;
            } else if (inWord && scripts[i] != UnicodeScript.INHERITED) {
                words.append(' ');
                inWord = false;
            }
        }
        return words.toString();
    }

    private static String excerpt(byte[] utf8) {
        StringBuilder excerpt = new StringBuilder();
        if (utf8.length <= PLACES * BYTES_PER_PLACE) {
            appendWords(utf8, 0, utf8.length, excerpt);
        } else {
            for (long place = 0; place < PLACES; place++) {
                int from = (int) (place * (utf8.length - BYTES_PER_PLACE) / (PLACES - 1));
                appendWords(utf8, from, from + BYTES_PER_PLACE, excerpt);
            }
        }
        return excerpt.toString();
    }

    /** A character that is cut in two becomes U+FFFD, which is no letter. */
    private static void appendWords(byte[] utf8, int from, int to, StringBuilder excerpt) {
        String piece = new String(utf8, from, to - from, UTF_8);
        // An address is a run of ASCII, since Chinese and Japanese put no space around it.
        int run = 0;
        boolean address = false;
        for (int i = 0; i <= piece.length(); i++) {
            char c = i < piece.length() ? piece.charAt(i) : ' ';
            if (c > ' ' && c < 0x7F) {
                address |= c == '/' || c == '@' || c == '_' || c == '=';
            } else {
                excerpt.append(piece, address ? i : run, i).append(c);
                run = i + 1;
                address = false;
            }
        }
    }
}
