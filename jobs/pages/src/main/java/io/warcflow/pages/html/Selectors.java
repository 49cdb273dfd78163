package io.warcflow.pages.html;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * CSS selectors that are matched while the page is read. Each compound, such as {@code div.ad}, has a bit, which an
 * element gets if it matches and its parent or an ancestor has the bit before.
 */
public final class Selectors {
    private static final String NAME = "[\\w\\P{ASCII}-]++";
    private static final Pattern PART = Pattern.compile(
            "(?<sign>[.#]?)(?<name>" + NAME + ")|\\*"
                    + "|\\[\\s*(?<attribute>[\\w:-]+)\\s*(?:(?<test>[~^$*]?=)\\s*(?:\"(?<double>[^\"]*)\"|'(?<single>[^']*)'|(?<bare>[^]\\s\"']+))\\s*)?]");
    private static final Pattern COMBINATOR = Pattern.compile("\\s*([,>])\\s*|\\s+");

    private record Condition(long attribute, String test, String value) {
        boolean holds(Attributes attributes) {
            if (attributes.find(attribute) < 0) {
                return false;
            }
            String actual = test.isEmpty() ? "" : attributes.value(attribute);
            return switch (test) {
                case "~=" -> (" " + actual + " ").contains(" " + value + " ");
                case "^=" -> actual.startsWith(value);
                case "$=" -> actual.endsWith(value);
                case "*=" -> actual.contains(value);
                default -> actual.equals(value);
            };
        }
    }

    /** A name is its key, and 0 stands for any; the combinator is the one before it, and a comma at a selector's start. */
    private record Compound(long name, List<Condition> conditions, char combinator) {}

    private final List<Compound> compounds = new ArrayList<>();

    /** The bits of the compounds with which a selector ends. */
    private long last;

    private Selectors() {}

    /**
     * Reads lists of selectors.
     *
     * @throws IllegalArgumentException with a sentence for the user
     */
    public static Selectors parse(List<String> lists) {
        Selectors selectors = new Selectors();
        lists.forEach(list -> selectors.add(list.strip()));
        return selectors;
    }

    private void add(String list) {
        Matcher part = PART.matcher(list);
        Matcher between = COMBINATOR.matcher(list);
        char combinator = ',';
        int at = 0;
        while (true) {
            int start = at;
            long name = 0;
            List<Condition> conditions = new ArrayList<>();
            for (; part.region(at, list.length()).lookingAt(); at = part.end()) {
                if (part.group("attribute") != null) {
                    conditions.add(attributeCondition(part));
                } else if (part.group("name") != null && !part.group("sign").isEmpty()) {
                    boolean isClass = part.group("sign").equals(".");
                    conditions.add(new Condition(
                            isClass ? Attributes.CLASS : Attributes.ID, isClass ? "~=" : "=", part.group("name")));
                } else if (part.group("name") != null) {
                    name = Names.keyOf(part.group("name"));
                }
            }
            boolean more = at < list.length();
            if (at == start || (more && !between.region(at, list.length()).lookingAt())) {
                throw new IllegalArgumentException(
                        "'" + list + "' is not understood at character " + (at + 1)
                                + "; a selector may have names, .class, #id and [attribute=value], joined by spaces, > and commas.");
            }
            if (compounds.size() == Long.SIZE) {
                throw new IllegalArgumentException("The selectors may have " + Long.SIZE + " parts in all.");
            }
            compounds.add(new Compound(name, conditions, combinator));
            combinator = !more
                    ? ','
                    : between.group(1) == null ? ' ' : between.group(1).charAt(0);
            last |= combinator == ',' ? 1L << (compounds.size() - 1) : 0;
            if (!more) {
                return;
            }
            at = between.end();
        }
    }

    private static Condition attributeCondition(Matcher part) {
        return new Condition(
                Names.keyOf(part.group("attribute")),
                Objects.requireNonNullElse(part.group("test"), ""),
                Stream.of("double", "single", "bare")
                        .map(part::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(""));
    }

    boolean selects(long matched) {
        return (matched & last) != 0;
    }

    long match(long name, Attributes attributes, Element parent) {
        long matched = 0;
        for (int i = 0; i < compounds.size(); i++) {
            Compound compound = compounds.get(i);
            long before = compound.combinator == '>' ? parent.matched : parent.matchedAbove;
            if ((compound.combinator == ',' || (before >>> (i - 1) & 1) != 0)
                    && (compound.name == 0 || compound.name == name)
                    && compound.conditions.stream().allMatch(condition -> condition.holds(attributes))) {
                matched |= 1L << i;
            }
        }
        return matched;
    }
}
