package io.warcflow.pages.content;

import static java.util.Objects.requireNonNull;

import io.warcflow.pages.html.Outline;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The learned part of the extractor. The vocabulary gives each block a first score; then each round of trees judges it
 * again, knowing what the round before thought of the whole page.
 */
public record ContentModel(Vocabulary vocabulary, List<Forest> rounds) {
    /** Changes with the file's form, and whenever a feature's place or meaning does. */
    private static final int VERSION = 1;

    /** The model in the jar, which {@code jobs/benchmarks/run train} writes. */
    public static ContentModel shipped() {
        return Shipped.MODEL;
    }

    /** Writes each block's log-odds of being main content. The features have been measured. */
    public void score(Outline outline, Features features, float[] scores) {
        features.weigh(outline, vocabulary, scores);
        for (Forest round : rounds) {
            features.relate(outline, scores);
            round.judge(scores, features.columns.values, outline.blocks);
        }
    }

    public void write(DataOutput out) throws IOException {
        out.writeInt(VERSION);
        vocabulary.write(out);
        out.writeInt(rounds.size());
        for (Forest round : rounds) {
            round.write(out);
        }
    }

    public static ContentModel read(byte[] file) {
        ByteBuffer in = ByteBuffer.wrap(file);
        if (in.getInt() != VERSION) {
            throw new IllegalArgumentException("The model was trained on other features than this release has.");
        }
        Vocabulary vocabulary = Vocabulary.read(in);
        List<Forest> rounds = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            rounds.add(Forest.read(in));
        }
        return new ContentModel(vocabulary, List.copyOf(rounds));
    }

    private static final class Shipped {
        static final ContentModel MODEL = load();

        private static ContentModel load() {
            try (InputStream file = requireNonNull(ContentModel.class.getResourceAsStream("content.model"))) {
                return read(file.readAllBytes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
