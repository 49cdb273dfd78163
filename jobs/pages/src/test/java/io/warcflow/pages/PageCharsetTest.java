package io.warcflow.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageCharsetTest {
    private static String chosen(String page, PageType type, String contentType) {
        return PageCharset.of(page.getBytes(UTF_8), 0, page.getBytes(UTF_8).length, type, contentType)
                .name();
    }

    @Test
    void markBeatsHeaderWhichBeatsMeta() {
        assertThat(chosen("\uFEFF<meta charset=koi8-r>", PageType.HTML, "text/html;charset=gbk"))
                .isEqualTo("UTF-8");
        assertThat(chosen("<meta charset=koi8-r>", PageType.HTML, "text/html;charset=gbk"))
                .isEqualTo("GB18030");
        assertThat(chosen("<meta charset=koi8-r>", PageType.HTML, "text/html;charset=none"))
                .isEqualTo("KOI8-R");
    }

    @ParameterizedTest
    @CsvSource({
        "ISO-8859-1,windows-1252",
        "ascii,windows-1252",
        "gb2312,GB18030",
        "Shift_JIS,windows-31j",
        "euc-kr,x-windows-949",
        "tis-620,x-windows-874",
        "utf-16,UTF-8"
    })
    void labelsMeanWhatTheyMeanToBrowsers(String label, String charset) {
        assertThat(chosen("<META CHARSET='" + label + "'/>", PageType.HTML, null))
                .isEqualTo(charset);
    }

    @Test
    void findsALateMetaPastDecoys() {
        String decoys = "<!--<meta charset=gbk>--><script>'<meta charset=gbk>'</script><a b='><meta charset=gbk>'>"
                + "<meta content='charset=gbk'><meta charset=none>" + " ".repeat(5000);
        assertThat(chosen(
                        decoys + "<meta content='text/html; charset=koi8-r' http-equiv=Content-Type>",
                        PageType.HTML,
                        null))
                .isEqualTo("KOI8-R");
    }

    @Test
    void eachTypeHasItsOwnDeclaration() {
        String page = "<?xml version='1.0' encoding='koi8-r'?><meta charset=gbk>";
        assertThat(chosen(page, PageType.XHTML, null)).isEqualTo("KOI8-R");
        assertThat(chosen(page, PageType.HTML, null)).isEqualTo("GB18030");
        assertThat(chosen(page, PageType.TEXT, null)).isEqualTo("UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            windows-1252 | L’été dernier, nous avons mangé une crêpe à côté du théâtre pour 9 €.
            windows-1252 | Die Bäume blühen, und die Straße führt über den Fluss.
            windows-1251 | Вечером мы долго гуляли по городу и говорили о новых книгах.
            KOI8-R       | Вечером мы долго гуляли по городу и говорили о новых книгах.
            Shift_JIS    | 今日は天気がよいので、駅まで歩いて行きました。
            EUC-JP       | 図書館で日本の歴史についての本を借りてから、友達とコーヒーを飲みました。来週は京都へ旅行する予定です。
            ISO-2022-JP  | 今日は天気がよいので、駅まで歩いて行きました。
            UTF-16LE     | 今日は天気がよいので、駅まで歩いて行きました。
            UTF-16       | 今日は天気がよいので、駅まで歩いて行きました。
            GBK          | 今天天气很好，我们一起去公园散步，然后回家吃饭。
            EUC-KR       | 오늘은 날씨가 좋아서 우리는 공원에서 산책을 했습니다.
            """)
    void undeclaredPagesAreDetected(String charset, String sentence) {
        byte[] page = ("<html>" + ("<p>" + sentence).repeat(8)).getBytes(Charset.forName(charset));
        assertThat(PageExtractor.create()
                        .extract(page, PageType.HTML, "text/html")
                        .text()
                        .toString())
                .startsWith(sentence);
        assertThat(PageType.isBinary(page, "text/html")).isFalse();
    }

    @Test
    void utf8SurvivesACutOrABadByte() {
        byte[] cut = Arrays.copyOf("é日".getBytes(UTF_8), 4);
        byte[] damaged = "a Вечером".getBytes(UTF_8);
        damaged[0] = (byte) 0xE9;
        assertThat(DetectedCharset.of(cut, 0, cut.length)).isEqualTo(UTF_8);
        assertThat(DetectedCharset.of(damaged, 0, damaged.length)).isEqualTo(UTF_8);
    }
}
