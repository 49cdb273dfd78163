package io.warcflow.pages.html;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What lies inside blocks, in the order of the text. Styles, links and images are noted only if the options need them. */
public final class Inlines {
    public static final int BOLD = 1;
    public static final int ITALIC = 2;
    public static final int CODE = 4;

    /** From this place in the outline's text on, and to the end of its block, text has this style and link. */
    public record Run(int at, int style, @Nullable String link) {}

    /**
     * An image with an alternative text.
     *
     * @param block the block that it is in, or comes before
     * @param at its place in the outline's text, or -1 if it is in no block
     */
    public record Image(int block, int at, int node, int gap, String text, String source, boolean inNoscript) {}

    /** A stretch of the text that is code, or a formula with its dollar signs. Its backslashes begin no formula. */
    public record Literal(int from, int to, boolean formula) {}

    public final List<Literal> literals = new ArrayList<>();

    /** The programming languages of preformatted blocks, by block. */
    public final Map<Integer, String> languages = new HashMap<>();

    public final List<Run> runs = new ArrayList<>();
    public final List<Image> images = new ArrayList<>();

    /** How many runs, images and literals there are. It is asked for each piece of text, and is nearly always 0. */
    int size;

    void add(Run run) {
        runs.add(run);
        size++;
    }

    void add(Literal literal) {
        literals.add(literal);
        size++;
    }

    /** Pages give one image twice: for readers without scripts, or for screens of two sizes. It is taken once. */
    void add(Image image) {
        Image last = images.isEmpty() ? null : images.get(images.size() - 1);
        if (last == null || !repeats(image, last)) {
            images.add(image);
            size++;
        } else if (image.inNoscript()) {
            images.set(
                    images.size() - 1,
                    new Image(last.block(), last.at(), last.node(), last.gap(), last.text(), image.source(), true));
        }
    }

    private static boolean repeats(Image image, Image last) {
        return last.block() == image.block()
                && last.at() == image.at()
                && last.text().equals(image.text())
                && (last.inNoscript() != image.inNoscript()
                        || (image.at() < 0 && last.source().equals(image.source())));
    }

    void addCode(int from, int to) {
        Literal last = literals.isEmpty() ? null : literals.get(literals.size() - 1);
        if (last != null && !last.formula() && last.to() == from) {
            literals.set(literals.size() - 1, new Literal(last.from(), to, false));
        } else {
            add(new Literal(from, to, false));
        }
    }

    /** Whether a formula or an image lies in the text from this place on, which must then stay where it is. */
    boolean isAnchoredAfter(int at) {
        for (int i = literals.size() - 1; i >= 0 && literals.get(i).to() > at; i--) {
            if (literals.get(i).formula()) {
                return true;
            }
        }
        return !images.isEmpty() && images.get(images.size() - 1).at() > at;
    }

    void dropLiteralsAfter(int at) {
        while (size > 0
                && !literals.isEmpty()
                && literals.get(literals.size() - 1).to() > at) {
            literals.remove(literals.size() - 1);
            size--;
        }
    }

    void dropRunsFrom(int at) {
        while (size > 0 && !runs.isEmpty() && runs.get(runs.size() - 1).at() >= at) {
            runs.remove(runs.size() - 1);
            size--;
        }
    }

    /** Forgets what is in the last block, which begins at this place. */
    void dropFrom(int block, int at) {
        dropRunsFrom(at);
        dropLiteralsAfter(at);
        if (!languages.isEmpty()) {
            languages.remove(block);
        }
        while (!images.isEmpty()
                && images.get(images.size() - 1).block() == block
                && images.get(images.size() - 1).at() >= 0) {
            images.remove(images.size() - 1);
            size--;
        }
    }

    void clear() {
        size = 0;
        runs.clear();
        images.clear();
        literals.clear();
        languages.clear();
    }
}
