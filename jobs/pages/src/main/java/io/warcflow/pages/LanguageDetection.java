package io.warcflow.pages;

import com.optimaize.langdetect.DetectedLanguage;
import com.optimaize.langdetect.LanguageDetector;
import com.optimaize.langdetect.LanguageDetectorBuilder;
import com.optimaize.langdetect.i18n.LdLocale;
import com.optimaize.langdetect.ngram.NgramExtractors;
import com.optimaize.langdetect.profiles.BuiltInLanguages;
import com.optimaize.langdetect.profiles.LanguageProfileReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeScript;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells the language of a text. The same text always gets the same answer, on any thread. */
public final class LanguageDetection {
    private static final int FEWEST_LETTERS = 20;
    private static final int FEWEST_IDEOGRAPHS = 4;
    private static final int SHORT_TEXT_LETTERS = 100;

    // The library's probability is close to the share of its seven trials that agree.
    private static final double MAJORITY = 0.5;
    private static final double SURE = 0.7;
    private static final double UNANIMOUS = 0.95;

    /** Languages that the profiles confuse. The Serbian one, for instance, knows only Cyrillic. */
    private static final List<Set<String>> ALIKE = List.of(Set.of("id", "ms"), Set.of("hr", "sr"));

    /** The library tells these from the characters that its profiles happen to hold, and takes Chinese for Korean. */
    private static final Set<String> BY_SCRIPT = Set.of("zh", "ja", "ko");

    private static final Set<String> DETECTABLE =
            BuiltInLanguages.getLanguages().stream().map(LdLocale::getLanguage).collect(Collectors.toUnmodifiableSet());

    private LanguageDetection() {}

    /**
     * The text's language as one of {@link Languages#known}, or the declared one if the text leaves doubt. The first text
     * that needs the profiles loads them for the whole JVM.
     */
    public static @Nullable String detect(Text text, @Nullable String declared) {
        LanguageSample sample = LanguageSample.of(text);
        String detected =
                sample.script() == UnicodeScript.HAN ? byScript(sample, declared) : byProfiles(sample, declared);
        return detected == null || (declared != null && isMistakenFor(declared, detected)) ? declared : detected;
    }

    private static @Nullable String byScript(LanguageSample sample, @Nullable String declared) {
        if (sample.letters() < FEWEST_IDEOGRAPHS) {
            return null;
        } else if (sample.hangul() > sample.kana() && sample.hangul() * 5 > sample.letters()) {
            return "ko";
        } else if (sample.kana() * 10 > sample.letters()) {
            return "ja";
        }
        // A Japanese heading or address may have no kana.
        return "ja".equals(declared) && (sample.kana() > 0 || sample.letters() < FEWEST_LETTERS) ? null : "zh";
    }

    private static @Nullable String byProfiles(LanguageSample sample, @Nullable String declared) {
        if (sample.letters() < FEWEST_LETTERS) {
            return null;
        }
        List<DetectedLanguage> found = Profiles.DETECTOR.getProbabilities(sample.words());
        boolean brief = sample.letters() < SHORT_TEXT_LETTERS;
        double needed = declared == null ? (brief ? SURE : MAJORITY) : (brief ? UNANIMOUS : SURE);
        return found.isEmpty() || found.get(0).getProbability() < needed
                ? null
                : found.get(0).getLocale().getLanguage();
    }

    /** A language without a profile passes for its nearest neighbour. English on such a page is rarely that. */
    private static boolean isMistakenFor(String declared, String detected) {
        if (!DETECTABLE.contains(declared)) {
            return !detected.equals("en");
        }
        return ALIKE.stream().anyMatch(group -> group.contains(declared) && group.contains(detected));
    }

    private static final class Profiles {
        static final LanguageDetector DETECTOR = load();

        private static LanguageDetector load() {
            List<LdLocale> languages = BuiltInLanguages.getLanguages().stream()
                    .filter(locale -> !BY_SCRIPT.contains(locale.getLanguage()))
                    .toList();
            try {
                return LanguageDetectorBuilder.create(NgramExtractors.standard())
                        .withProfiles(new LanguageProfileReader().readBuiltIn(languages))
                        // Its method for short texts stops at the first few n-grams that agree.
                        .shortTextAlgorithm(0)
                        .seed(1L)
                        .build();
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot load the language profiles.", e);
            }
        }
    }
}
