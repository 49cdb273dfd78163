package io.warcflow.benchmarks.training;

import io.warcflow.benchmarks.training.ForestTrainer.Row;
import io.warcflow.benchmarks.training.VocabularyTrainer.PageWords;
import io.warcflow.pages.content.ContentModel;
import io.warcflow.pages.content.Features;
import io.warcflow.pages.content.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Trains the vocabulary, and then the trees. The trees must learn how far to trust the vocabulary on new sites, so each
 * page's first scores come from a copy of it that was trained without that page's site.
 */
final class ModelTrainer {
    private static final int COPIES = 4;
    private static final int SALT = 1;
    private static final int TREES = 130;

    /** Lighter blocks are sampled, and then count this much. */
    private static final float LIGHTEST = 0.02f;

    private ModelTrainer() {}

    static ContentModel train(List<Labels> pages) {
        List<PageWords> words = new ArrayList<>();
        Features features = new Features();
        pages.forEach(page -> page.sample().outline(outline -> {
            features.measure(outline);
            words.add(PageWords.of(page, outline, features.words));
        }));
        List<Row> rows = IntStream.range(0, COPIES)
                .parallel()
                .mapToObj(fold -> rows(
                        pages.stream().filter(page -> foldOf(page) == fold).toList(),
                        VocabularyTrainer.train(words.stream()
                                .filter(page -> foldOf(page.labels()) != fold)
                                .toList())))
                .flatMap(List::stream)
                .toList();
        return new ContentModel(VocabularyTrainer.train(words), ForestTrainer.train(rows, TREES));
    }

    private static int foldOf(Labels page) {
        return page.sample().fold(COPIES, SALT);
    }

    private static List<Row> rows(List<Labels> pages, Vocabulary vocabulary) {
        List<Row> rows = new ArrayList<>();
        Features features = new Features();
        SplittableRandom random = new SplittableRandom(1);
        for (Labels page : pages) {
            page.sample().outline(outline -> {
                float[] scores = new float[outline.blocks + Long.BYTES];
                features.measure(outline);
                features.weigh(outline, vocabulary, scores);
                for (int block = 0; block < outline.blocks; block++) {
                    if (random.nextFloat() * LIGHTEST < page.weight()[block]) {
                        byte[] values = new byte[features.columns.count];
                        for (int feature = 0; feature < values.length; feature++) {
                            values[feature] = features.columns.values[feature][block];
                        }
                        rows.add(new Row(values, page.truth()[block], Math.max(page.weight()[block], LIGHTEST)));
                    }
                }
            });
        }
        return rows;
    }
}
