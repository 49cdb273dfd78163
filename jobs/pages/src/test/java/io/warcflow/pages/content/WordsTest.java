package io.warcflow.pages.content;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warcflow.pages.html.Addresses;
import io.warcflow.pages.html.HtmlReader;
import io.warcflow.pages.html.MetadataListener;
import io.warcflow.pages.html.OutlineOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The model knows words only as they were cut when it was trained. The patterns here say how that is. */
class WordsTest {
    /** In text with a character for each byte. */
    private static final Pattern IN_TEXT =
            Pattern.compile("([a-zA-Z\\x80-\\xFF]{8}[A-\\xFF]*|[a-zA-Z\\x80-\\xFF]+|[0-9]{1,8}|.) ?", Pattern.DOTALL);

    private static final Pattern IN_NAME = Pattern.compile("[a-zA-Z][a-z]+");

    private static final List<String> PIECES = List.of(
            "a", "B", "post", "Main", "commentlist", "7", "2024", " ", " ", "  ", "_", "[", "-", ".", "é", "庭園");

    private final Random random = new Random(1);

    @Test
    void aTextIsCutIntoLettersNumbersAndSigns() {
        for (int round = 0; round < 2000; round++) {
            String text = "x" + mixture(96) + "x";
            List<String> expected = IN_TEXT.matcher(new String(text.getBytes(UTF_8), ISO_8859_1))
                    .results()
                    .map(word -> word.group(1))
                    .toList();

            List<Integer> words = lastList("<pre>" + text + "</pre>", true);

            // The block's shape comes first, and its opening word again at the end.
            assertThat(words).as(text).hasSize(expected.size() + 2);
            for (int i = 0; i < expected.size(); i++) {
                for (int j = 0; j < i; j++) {
                    assertThat(words.get(i + 1).equals(words.get(j + 1)))
                            .as("words %d and %d of '%s'", j, i, text)
                            .isEqualTo(stem(expected.get(i)).equals(stem(expected.get(j))));
                }
            }
        }
    }

    @Test
    void aClassIsCutIntoWordsAndPairsOfNeighbours() {
        for (int round = 0; round < 2000; round++) {
            String names = mixture(66);
            List<Integer> words = lastList("<p class=\"" + names + "\">text</p>", false);

            int at = 1;
            for (String name : names.split("[^!-~]", -1)) {
                boolean first = true;
                for (String word :
                        IN_NAME.matcher(name).results().map(MatchResult::group).toList()) {
                    assertThat(words.get(at)).as(names).isEqualTo(WordCutter.ofName(word.toLowerCase(Locale.ROOT)));
                    at += first ? 1 : 2;
                    first = false;
                }
            }
            assertThat(words).as(names).hasSize(at);
        }
    }

    /** Of at most two bytes fewer than this. */
    private String mixture(int bytes) {
        String text = random.ints(random.nextInt(40), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
        while (text.getBytes(UTF_8).length > bytes - 2) {
            text = text.substring(1);
        }
        return text;
    }

    private static String stem(String word) {
        return Character.isDigit(word.charAt(0))
                ? "0"
                : word.chars()
                        .limit(7)
                        .mapToObj(c -> Character.toString(c | 0x20))
                        .collect(Collectors.joining());
    }

    /** The words of a page's last block, or of its last node. */
    private static List<Integer> lastList(String html, boolean ofBlock) {
        List<Integer> found = new ArrayList<>();
        byte[] page = html.getBytes(UTF_8);
        new HtmlReader(OutlineOptions.DEFAULT, outline -> {
                    Features features = new Features();
                    features.measure(outline);
                    int list = outline.nodes - 1 + (ofBlock ? outline.blocks : 0);
                    Words words = features.words;
                    Arrays.stream(words.hashes, words.start[list], words.start[list + 1])
                            .forEach(found::add);
                })
                .read(page, 0, page.length, false, MetadataListener.NONE, new Addresses(null));
        return found;
    }
}
