package io.warcflow.pages.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the programming language of a listing where highlighters leave it: in the names of the elements around it. */
final class CodeLanguages {
    private static final long[] ATTRIBUTES = Stream.of(
                    "data-lang",
                    "data-language",
                    "data-code-language",
                    "data-enlighter-language",
                    "data-tagsearch-lang")
            .mapToLong(Names::keyOf)
            .toArray();
    private static final long LANG = Names.keyOf("lang");

    /** Only such characters, since the name follows a fence in Markdown. */
    private static final String NAME = "([a-z][a-z0-9+#_-]{0,23})";

    private static final Pattern STATED = Pattern.compile(NAME);
    private static final Pattern PREFIXED = Pattern.compile(
            "(?:^|\\s)(?:(?:[a-z]+-){0,2}(?:language|lang)-|highlight-source-|highlight-|src-|brush:\\s*|lang:|sourcecode (?:numbersource )?)"
                    + NAME + "(?=[\\s;]|$)");

    private static final Set<String> BARE = Set.of(
            ("bash c clojure cpp csharp css dart diff dockerfile elixir erlang go haskell html ini java javascript js json jsx julia kotlin"
                            + " latex lisp lua makefile markdown matlab ocaml perl php powershell py python r ruby rust scala scss sh shell sql swift"
                            + " toml ts tsx typescript xml yaml")
                    .split(" "));
    private static final Set<String> NO_LANGUAGE = Set.of(
            "auto",
            "default",
            "none",
            "plain",
            "plaintext",
            "text",
            "undefined",
            "generic",
            "nohighlight",
            "null",
            "hljs",
            "numbersource",
            "numberlines");

    /** How many elements around a {@code pre} may name its language. */
    private static final int MOST_WRAPPERS = 6;

    private static final int LONGEST_CLASS = 400;

    private CodeLanguages() {}

    /** What the attributes of the tag that is being read state, or null. */
    static @Nullable String stated(Tag tag, Attributes attributes) {
        for (long key : ATTRIBUTES) {
            if (attributes.find(key) >= 0) {
                String name = attributes.value(key).toLowerCase(Locale.ROOT);
                // Outside of code, such an attribute is as often the reader's language.
                boolean inCode = tag == Tag.PRE || tag == Tag.CODE;
                return STATED.matcher(name).matches() && !NO_LANGUAGE.contains(name) && (inCode || BARE.contains(name))
                        ? name
                        : null;
            }
        }
        String name = tag == Tag.PRE ? attributes.value(LANG).toLowerCase(Locale.ROOT) : "";
        return BARE.contains(name) ? name : null;
    }

    /** The language of the code that begins in the innermost open element, or null. */
    static @Nullable String of(OpenElements open, byte[] page) {
        int wrappers = 0;
        for (int level = open.depth; level > Math.max(open.depth - 24, 0) && wrappers < MOST_WRAPPERS; level--) {
            Element element = open.at(level);
            boolean inside = (element.place & Place.PREFORMATTED) != 0;
            wrappers += inside ? 0 : 1;
            String name = element.language != null
                    ? element.language
                    : element.tag == Tag.SPAN ? null : inClass(element, page, inside || wrappers == 1);
            if (name != null) {
                return name;
            }
        }
        return null;
    }

    private static @Nullable String inClass(Element element, byte[] page, boolean near) {
        String names = new String(
                        page, element.classFrom, Math.min(element.classTo - element.classFrom, LONGEST_CLASS), UTF_8)
                .toLowerCase(Locale.ROOT);
        boolean inCode = element.tag == Tag.PRE || element.tag == Tag.CODE;
        for (Matcher prefixed = PREFIXED.matcher(names); prefixed.find(); ) {
            String name = prefixed.group(1);
            boolean certain = inCode
                    ? !prefixed.group().contains("highlight-")
                    : names.contains("highlight")
                            && (prefixed.group().contains("lang") || names.endsWith(" notranslate"));
            if (!NO_LANGUAGE.contains(name) && (certain || BARE.contains(name.replaceAll("\\d+$", "")))) {
                return name;
            }
        }
        if (!inCode && !(near && (names.contains("code") || names.contains("highlight")))) {
            return null;
        }
        return Stream.of(names.split("\\s+", -1))
                .filter(BARE::contains)
                .findFirst()
                .orElse(null);
    }
}
