package io.warcflow.benchmarks.training;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The F1 of extracted texts, by the three measures that the benchmarks' authors use. */
final class Quality {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]+");
    private static final Pattern SPACE = Pattern.compile("\\s+", Pattern.UNICODE_CHARACTER_CLASS);

    private final List<Double> ofWords = new ArrayList<>();
    private final List<Double> precisions = new ArrayList<>();
    private final List<Double> recalls = new ArrayList<>();
    private int hits;
    private int faults;

    void add(Sample sample, String text) {
        if (sample.text() == null) {
            String flat = flat(text);
            int found = (int) sample.with().stream()
                    .map(Quality::flat)
                    .filter(flat::contains)
                    .count();
            hits += found;
            faults += sample.with().size()
                    - found
                    + (int) sample.without().stream()
                            .map(Quality::flat)
                            .filter(flat::contains)
                            .count();
            return;
        }
        List<String> got = words(text.toLowerCase(Locale.ROOT));
        List<String> wanted = words(sample.text().toLowerCase(Locale.ROOT));
        ofWords.add(got.isEmpty() && wanted.isEmpty() ? 1 : 2.0 * common(got, wanted) / (got.size() + wanted.size()));
        got = shingles(words(text));
        wanted = shingles(words(sample.text()));
        double common = common(got, wanted);
        if (!got.isEmpty()) {
            precisions.add(common / got.size());
        }
        if (!wanted.isEmpty()) {
            recalls.add(common / wanted.size());
        }
    }

    @Override
    public String toString() {
        double precision = mean(precisions);
        double recall = mean(recalls);
        return ofWords.isEmpty()
                ? String.format(Locale.ROOT, "passages %.3f", 2.0 * hits / (2 * hits + faults))
                : String.format(
                        Locale.ROOT,
                        "words %.3f, shingles %.3f",
                        mean(ofWords),
                        2 * precision * recall / (precision + recall));
    }

    static List<String> words(String text) {
        return WORD.matcher(text)
                .results()
                .map(java.util.regex.MatchResult::group)
                .toList();
    }

    static String flat(String text) {
        return SPACE.matcher(text).replaceAll(" ").strip();
    }

    private static List<String> shingles(List<String> words) {
        return IntStream.range(0, words.isEmpty() ? 0 : Math.max(1, words.size() - 3))
                .mapToObj(at -> String.join(" ", words.subList(at, Math.min(at + 4, words.size()))))
                .toList();
    }

    private static int common(List<String> one, List<String> other) {
        Map<String, Integer> left = new HashMap<>();
        one.forEach(item -> left.merge(item, 1, Integer::sum));
        return (int) other.stream()
                .filter(item -> left.merge(item, -1, Integer::sum) >= 0)
                .count();
    }

    private static double mean(List<Double> values) {
        return values.stream().mapToDouble(Double::doubleValue).average().orElse(0);
    }
}
