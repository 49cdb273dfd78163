package io.warcflow.benchmarks.training;

import io.warcflow.benchmarks.training.ForestTrainer.Row;
import io.warcflow.benchmarks.training.VocabularyTrainer.PageWords;
import io.warcflow.pages.content.ContentModel;
import io.warcflow.pages.content.Features;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Trains the stages of a model in turn. A stage must learn how far to trust the one before on new sites, so each page's
 * input comes from a copy of the earlier stages that was trained without that page's site.
 */
final class ModelTrainer {
    private static final int COPIES = 3;
    private static final int SALT = 1;

    /** For each round. */
    private static final List<Integer> TREES = List.of(40, 110);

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
        // Each copy lacks one fold of the sites; the last lacks none.
        List<ContentModel> models = IntStream.rangeClosed(0, COPIES)
                .parallel()
                .mapToObj(copy -> new ContentModel(
                        VocabularyTrainer.train(words.stream()
                                .filter(page -> foldOf(page.labels()) != copy)
                                .toList()),
                        List.of()))
                .toList();
        for (int trees : TREES) {
            List<ContentModel> before = models;
            List<List<Row>> byFold = IntStream.range(0, COPIES)
                    .parallel()
                    .mapToObj(fold -> rows(
                            pages.stream().filter(page -> foldOf(page) == fold).toList(), before.get(fold)))
                    .toList();
            models = IntStream.range(0, before.size())
                    .parallel()
                    .mapToObj(copy -> {
                        List<Row> rows = IntStream.range(0, COPIES)
                                .filter(fold -> fold != copy)
                                .boxed()
                                .flatMap(fold -> byFold.get(fold).stream())
                                .toList();
                        ContentModel earlier = before.get(copy);
                        return new ContentModel(
                                earlier.vocabulary(),
                                Stream.concat(earlier.rounds().stream(), Stream.of(ForestTrainer.train(rows, trees)))
                                        .toList());
                    })
                    .toList();
        }
        return models.get(COPIES);
    }

    private static int foldOf(Labels page) {
        return page.sample().fold(COPIES, SALT);
    }

    private static List<Row> rows(List<Labels> pages, ContentModel earlier) {
        List<Row> rows = new ArrayList<>();
        Features features = new Features();
        SplittableRandom random = new SplittableRandom(earlier.rounds().size());
        for (Labels page : pages) {
            page.sample().outline(outline -> {
                float[] scores = new float[outline.blocks + Long.BYTES];
                features.measure(outline);
                earlier.score(outline, features, scores);
                features.relate(outline, scores);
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
