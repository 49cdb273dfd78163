package io.warcflow.examples.classify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.warcflow.files.UsageException;
import io.warcflow.files.input.Inputs;
import io.warcflow.files.input.Remote;
import io.warcflow.files.lines.LineSource;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The name of each of a model's classes, in their order. */
public record Labels(List<String> names) implements Serializable {
    private static final int IMAGENET_CLASSES = 1000;
    private static final Pattern SYNSET = Pattern.compile("^n[0-9]{8}[\\h,;:]+(?=\\S)");
    private static final Pattern NUMBERED = Pattern.compile("([0-9]{1,9})[\\h,;:.]+(\\S.*)");
    private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"]|\"\")*+)\"");
    private static final Pattern BACKGROUND = Pattern.compile("(?i)_*(background|dummy)_*");

    public Labels {
        names = List.copyOf(names);
    }

    /**
     * Reads a file with a label on each line.
     *
     * @throws UsageException if it does not fit a model of that many classes
     */
    public static Labels read(String location, int classes) throws IOException {
        return read(location, classes, Remote.DEFAULT);
    }

    static Labels read(String location, int classes, Remote remote) throws IOException {
        return parse(Inputs.redacted(location), LineSource.readAllLines(location, remote), classes);
    }

    static Labels parse(String file, List<String> lines, int classes) {
        List<String> entries = lines.stream()
                .map(line -> unquoted(line.replaceAll("\\h+", " ").strip()))
                .filter(line -> !line.isBlank())
                .toList();
        List<String> names = new ArrayList<>();
        for (String entry : withoutNumbers(file, entries)) {
            names.add(unquoted(SYNSET.matcher(entry).replaceFirst("")));
        }
        // TensorFlow's ImageNet models, and their lists, have a background class before the thousand.
        boolean hasBackground =
                !names.isEmpty() && BACKGROUND.matcher(names.get(0)).matches();
        if (classes == IMAGENET_CLASSES + 1 && names.size() == IMAGENET_CLASSES && !hasBackground) {
            names.add(0, "background");
        } else if (classes == IMAGENET_CLASSES && names.size() == IMAGENET_CLASSES + 1 && hasBackground) {
            names.remove(0);
        }
        if (names.size() != classes) {
            throw new UsageException(String.format(
                    Locale.ROOT,
                    "%s has %,d labels, but the model has %,d classes; give one on each line, with no header.",
                    file,
                    names.size(),
                    classes));
        }
        return new Labels(names);
    }

    /** Numbers are the classes' only if every line has one: "35 mm camera" is a label. */
    private static List<String> withoutNumbers(String file, List<String> entries) {
        List<Matcher> numbered =
                entries.stream().map(NUMBERED::matcher).filter(Matcher::matches).toList();
        if (numbered.size() < entries.size()) {
            return entries;
        }
        for (int index = 1; index < numbered.size(); index++) {
            if (Integer.parseInt(numbered.get(index).group(1))
                    != Integer.parseInt(numbered.get(0).group(1)) + index) {
                throw new UsageException(
                        file + ": '" + entries.get(index) + "' is out of order; sort the labels by class.");
            }
        }
        return numbered.stream().map(line -> line.group(2)).toList();
    }

    /** A spreadsheet quotes a label that holds a comma. */
    private static String unquoted(String text) {
        Matcher quoted = QUOTED.matcher(text);
        return quoted.matches() ? quoted.group(1).replace("\"\"", "\"") : text;
    }

    String sha256() {
        return Hashing.sha256().hashString(String.join("\n", names), UTF_8).toString();
    }

    public String of(int classIndex) {
        return names.get(classIndex);
    }
}
