package io.warcflow.benchmarks.training;

import io.warcflow.pages.content.Scale;
import io.warcflow.pages.content.Vocabulary;
import io.warcflow.pages.content.Words;
import io.warcflow.pages.html.Outline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Logistic regression from the words of a block and of its ancestors, by AdaGrad with a page for each step. */
final class VocabularyTrainer {
    /** A rarer word would stand for its sites, and not for a way of writing pages. */
    private static final int FEWEST_SITES = 8;

    private static final int EPOCHS = 6;
    private static final float RATE = 0.15f;
    private static final float DAMPING = 0.01f;

    /** A word has a weight for each size, and one that all sizes share. */
    private static final int WEIGHTS = Words.SIZES + 1;

    /** A page's words, with the tree that they hang in. */
    @SuppressWarnings("ArrayRecordComponent")
    record PageWords(Labels labels, int[] parent, int[] nodeOfBlock, int[] start, byte[] size, int[] hashes) {
        static PageWords of(Labels labels, Outline outline, Words words) {
            int lists = outline.nodes + outline.blocks;
            int[] start = new int[lists + 1];
            IntStream.Builder hashes = IntStream.builder();
            for (int list = 0; list < lists; list++) {
                int source = list < outline.nodes ? words.like[list] : list;
                Arrays.stream(words.hashes, words.start[source], words.start[source + 1])
                        .forEach(hashes);
                start[list + 1] = start[list] + words.start[source + 1] - words.start[source];
            }
            return new PageWords(
                    labels,
                    Arrays.copyOf(outline.parent, outline.nodes),
                    Arrays.copyOf(outline.node, outline.blocks),
                    start,
                    Arrays.copyOf(words.size, lists),
                    hashes.build().toArray());
        }
    }

    private final float[] weights;
    private final float[] squares;
    private final float[] gradient;

    private VocabularyTrainer(int words) {
        weights = new float[words * WEIGHTS];
        squares = new float[words * WEIGHTS];
        gradient = new float[words * WEIGHTS];
    }

    static Vocabulary train(List<PageWords> pages) {
        int[] known = widespread(pages);
        List<int[]> numbered = pages.stream()
                .map(page -> Arrays.stream(page.hashes)
                        .map(hash -> Arrays.binarySearch(known, hash))
                        .toArray())
                .toList();
        VocabularyTrainer trainer = new VocabularyTrainer(known.length);
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, pages.size()).boxed().toList());
        Random random = new Random(1);
        for (int epoch = 0; epoch < EPOCHS; epoch++) {
            Collections.shuffle(order, random);
            order.forEach(page -> trainer.step(pages.get(page), numbered.get(page)));
        }
        float[] bySize = new float[known.length * Words.SIZES];
        for (int i = 0; i < bySize.length; i++) {
            bySize[i] = trainer.weight(i / Words.SIZES, i % Words.SIZES);
        }
        return Vocabulary.of(known, bySize);
    }

    private static int[] widespread(List<PageWords> pages) {
        Map<Integer, Integer> sites = new HashMap<>();
        pages.stream()
                .collect(Collectors.groupingBy(page -> page.labels.sample().site()))
                .values()
                .forEach(site -> site.stream()
                        .flatMapToInt(page -> Arrays.stream(page.hashes))
                        .distinct()
                        .forEach(hash -> sites.merge(hash, 1, Integer::sum)));
        return sites.keySet().stream()
                .filter(hash -> hash != 0 && sites.getOrDefault(hash, 0) >= FEWEST_SITES)
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
    }

    private float weight(int word, int size) {
        return weights[word * WEIGHTS + size] + weights[word * WEIGHTS + Words.SIZES];
    }

    /** Scores go down the tree, and errors come back up it. Words that are not known have negative numbers. */
    private void step(PageWords page, int[] words) {
        int nodes = page.parent.length;
        int lists = page.size.length;
        float[] score = new float[lists];
        for (int list = 0; list < lists; list++) {
            for (int at = page.start[list]; at < page.start[list + 1]; at++) {
                score[list] += words[at] < 0 ? 0 : weight(words[at], page.size[list]);
            }
            score[list] = score[list] * share(page, list) + (list == 0 ? 0 : score[above(page, list)]);
        }
        float[] error = new float[lists];
        for (int list = lists - 1; list >= 0; list--) {
            if (list >= nodes) {
                error[list] = page.labels.weight()[list - nodes]
                        * (Scale.probability(score[list]) - page.labels.truth()[list - nodes]);
            }
            if (list > 0) {
                error[above(page, list)] += error[list];
            }
            for (int at = page.start[list]; at < page.start[list + 1] && error[list] != 0; at++) {
                if (words[at] >= 0) {
                    gradient[words[at] * WEIGHTS + page.size[list]] += error[list] * share(page, list);
                    gradient[words[at] * WEIGHTS + Words.SIZES] += error[list] * share(page, list);
                }
            }
        }
        for (int word : words) {
            for (int i = word * WEIGHTS; word >= 0 && i < (word + 1) * WEIGHTS; i++) {
                if (gradient[i] != 0) {
                    squares[i] += gradient[i] * gradient[i];
                    weights[i] -= RATE * gradient[i] / (DAMPING + (float) Math.sqrt(squares[i]));
                    gradient[i] = 0;
                }
            }
        }
    }

    private static int above(PageWords page, int list) {
        return list < page.parent.length ? page.parent[list] : page.nodeOfBlock[list - page.parent.length];
    }

    private static float share(PageWords page, int list) {
        return Vocabulary.share(page.start[list + 1] - page.start[list]);
    }
}
