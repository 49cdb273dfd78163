package io.warcflow.pages;

import static org.assertj.core.api.Assertions.assertThat;

import com.optimaize.langdetect.profiles.BuiltInLanguages;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanguagesTest {
    private static final String ENGLISH =
            "The tides rule the life of the coast, and the moon rules the tides in turn. ";
    private static final String GERMAN = "Die Gezeiten bestimmen das Leben an der Küste, und der Mond bestimmt sie. ";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "' EN-us ' | en",
                "de_AT | de",
                "zh-Hant-TW | zh",
                "deu | de",
                "ger | de",
                "iw | he",
                "heb | he",
                "nb-NO | no",
                "ast | ast",
                "de-DE, de | de",
                "de, en |",
                "und |",
                "xx |",
                "x-default |",
                "'' |"
            })
    void tagsBecomeKnownCodes(String tag, String code) {
        assertThat(Languages.code(tag)).isEqualTo(code);
    }

    @Test
    void everyDetectableLanguageHasItsOwnCodeAmongTheKnown() {
        assertThat(BuiltInLanguages.getLanguages())
                .allSatisfy(locale -> assertThat(Languages.known()).contains(locale.getLanguage()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "de | en | " + GERMAN,
                "de | | DIE GEZEITEN BESTIMMEN DAS LEBEN AN DER KÜSTE UND DER MOND BESTIMMT SIE",
                "en | de | " + ENGLISH + "潮汐",
                "zh | en | 我们在Kubernetes上用Apache Flink处理网页存档，然后写入Elasticsearch。",
                "ja | en | KubernetesでApache Flinkを使ってウェブのアーカイブを処理します。",
                "ko | en | Apache Flink로 웹 아카이브를 처리하고 결과를 저장합니다.",
                "ru | en | Мы обрабатываем архивы с помощью Apache Flink и записываем результаты в Elasticsearch.",
                "hi | | समुद्र के किनारे रहने वाले लोगों का जीवन ज्वार पर निर्भर करता है और यह बहुत पुरानी बात है।",
                "en | la | " + ENGLISH
            })
    void textOutweighsTheDeclaration(String language, String declared, String text) {
        assertThat(LanguageDetection.detect(Text.of(text), declared)).isEqualTo(language);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "fr | Home",
                "fr | ''",
                " | 12 345 678 901 234 567 890 123 456",
                "fr | https://example.org/the-tides-rule-the-life-of-the-coast",
                "ja | 東京都千代田区",
                "ka | ზღვის მოქცევა განსაზღვრავს სანაპიროს ცხოვრებას",
                "kk | Теңіз жағасындағы өмір судың толысуына байланысты, ал оны ай басқарады."
            })
    void declarationStaysWhenTheTextCannotTell(String declared, String text) {
        assertThat(LanguageDetection.detect(Text.of(text), declared)).isEqualTo(declared);
    }

    @Test
    void sampleIsSpreadOverTheText() {
        assertThat(LanguageDetection.detect(Text.of(ENGLISH.repeat(100) + GERMAN.repeat(2000)), "en"))
                .isEqualTo("de");
    }

    @Test
    void evenMixGetsTheSameAnswerEveryTime() {
        Text mix = Text.of(ENGLISH + GERMAN);
        assertThat(IntStream.range(0, 50)
                        .parallel()
                        .mapToObj(n -> LanguageDetection.detect(mix, "fr"))
                        .distinct())
                .hasSize(1);
    }
}
