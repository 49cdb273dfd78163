package io.warcflow.examples.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warcflow.files.UsageException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LabelsTest {
    private static List<String> names(String lines, int classes) {
        return Labels.parse("l.txt", List.of(lines.split("\\|")), classes).names();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tench, Tinca|35 mm St. Bernard",
                "n01440764 tench, Tinca|n02109525\t35 mm St. Bernard",
                "| tench, Tinca ||35 mm St. Bernard\u00a0| ",
                "0: tench, Tinca|1: 35 mm St. Bernard",
                "\"n01440764 tench, Tinca\"|n02109525,\"35 mm St. Bernard\""
            })
    void labelsAreReadAsPeopleSaveThem(String lines) {
        assertThat(names(lines, 2)).containsExactly("tench, Tinca", "35 mm St. Bernard");
    }

    @Test
    void backgroundClassIsAddedOrDroppedToFitTheModel() {
        String thousand = "tench" + "|other".repeat(999);
        assertThat(names(thousand, 1001)).startsWith("background", "tench");
        assertThat(names("background|" + thousand, 1000)).startsWith("tench");
        assertThatThrownBy(() -> names("name|" + thousand, 1000))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("1,001 labels, but the model has 1,000 classes");
    }

    @Test
    void numberedLabelsOutOfOrderAreRefused() {
        assertThatThrownBy(() -> names("0 a|2 c|1 b", 3)).hasMessageContaining("'2 c' is out of order");
    }
}
