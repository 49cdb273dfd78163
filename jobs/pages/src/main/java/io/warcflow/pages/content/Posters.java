package io.warcflow.pages.content;

import io.warcflow.pages.html.Outline;
import io.warcflow.pages.html.Place;
import io.warcflow.pages.html.Spans.LeftOutLink;
import io.warcflow.pages.html.Tag;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds for each node of an outline the likeliest name of a poster within it, in one pass from the leaves up. */
final class Posters {
    /** A name by its place alone, such as bold words that open a post. */
    static final int BY_PLACE = 1;

    static final int BY_CLASS = 2;
    private static final int LINK_IN_BOX = 3;
    private static final int CERTAIN = 4;

    /** Microdata tells the writer from an editor, whose name has the same classes. */
    private static final int MICRODATA_BONUS = 2;

    private static final int LONGEST_NAME = 60;
    private static final int MOST_WORDS = 4;

    /** A longer block is prose, and a link to a profile in it is a mention. */
    static final int LONGEST_BYLINE = 120;

    private static final int DEEPEST_QUOTE = 16;
    private static final int LARGEST_BOX = 400;
    private static final Set<Tag> STRESSED = EnumSet.of(Tag.B, Tag.STRONG, Tag.DT, Tag.H3, Tag.H4, Tag.H5);
    private static final Pattern BEFORE_NAME = Pattern.compile("(?i)[\\s\\h]*(?:(?:posted |written )?by:? )?");
    private static final Pattern AFTER_NAME = Pattern.compile("(?i)(?: (?:says|said|wrote|writes))?[\\s\\h:,]*$");
    private static final Pattern NO_NAME = Pattern.compile(
            "(?i)[@#]|name\\b|(?:\\P{L}*|[a-z]|by|author|profile|view profile|reply|quote|report|follow|op|joined|posts|member|likes|website|sign in|log in)$");
    private static final Pattern TIME_OR_LABEL = Pattern.compile("(?i): |\\d:\\d\\d|\\d,? \\d{4}|\\bago$");

    /** A name in this block. Its node is 0 if the outline has left it out. */
    record Poster(String name, int node, int block, int certainty) {}

    private final Outline outline;
    private final Extents extents;
    private final PostWords words;
    private final @Nullable Poster[] best;
    private final boolean[] timed;
    private final Map<String, String> names = new HashMap<>();

    /** For each node, the outermost small box about a person that it is in; or 0. */
    private final int[] box;

    Posters(Outline outline, Extents extents, PostWords words) {
        this.outline = outline;
        this.extents = extents;
        this.words = words;
        best = new Poster[outline.nodes];
        timed = new boolean[outline.nodes];
        box = new int[outline.nodes];
        boolean[] marked = new boolean[outline.nodes];
        boolean[] detail = new boolean[outline.nodes];
        for (int node = 1; node < outline.nodes; node++) {
            int parent = outline.parent[node];
            boolean isBox = words.has(node, PostWords.PERSON) && isSmall(node);
            box[node] = box[parent] > 0 ? box[parent] : isBox ? node : 0;
            marked[node] = marked[parent] || (isBox && words.has(node, PostWords.MARKED));
            detail[node] = !words.has(node, PostWords.USERNAME)
                    && (words.has(node, PostWords.DETAIL | PostWords.TIME)
                            || (detail[parent] && !isBox && extents.blocks(parent) <= 1));
            best[node] = detail[node] ? null : read(node, marked[node]);
            if (detail[node] && !words.has(parent, PostWords.USERNAME)) {
                // Its text is more than a name.
                best[parent] = null;
            }
        }
        addLeftOutLinks();
        for (int node = outline.nodes - 1; node > 0; node--) {
            int parent = outline.parent[node];
            timed[node] |= words.has(node, PostWords.TIME);
            timed[parent] |= timed[node];
            boolean foreign = words.has(node, PostWords.REPLIES)
                    || (words.has(node, PostWords.OTHERS) && !words.isPlainlyPost(node));
            if (!foreign) {
                offer(parent, best[node]);
            }
        }
    }

    @Nullable
    Poster in(int node) {
        return best[node];
    }

    static boolean isStressed(Tag tag) {
        return STRESSED.contains(tag);
    }

    boolean hasTime(int node) {
        return timed[node];
    }

    /** The box with the poster's name, rank and counts; or 0. */
    int boxOf(Poster poster) {
        return box[poster.node()];
    }

    /** Whether the node is a poster's name, rank or the like. */
    boolean isAboutPerson(int node) {
        return box[node] > 0;
    }

    /** Nodes come last to first, so among equals the earlier name wins, and the inner one. */
    private void offer(int node, @Nullable Poster poster) {
        Poster held = best[node];
        if (poster != null
                && (held == null
                        || poster.certainty() > held.certainty()
                        || (poster.certainty() == held.certainty() && poster.block() <= held.block()))) {
            best[node] = poster;
        }
    }

    private @Nullable Poster read(int node, boolean marked) {
        boolean link = outline.tag[node] == Tag.A;
        boolean mayName = link
                || STRESSED.contains(outline.tag[node])
                || words.has(node, PostWords.PERSON | PostWords.USERNAME | PostWords.NAME);
        String text = mayName && extents.blocks(node) <= 1 ? outline.spans.text(node, LONGEST_NAME) : "";
        if (text.isEmpty()) {
            return null;
        }
        int found = Arrays.binarySearch(outline.start, 0, outline.blocks, outline.spans.textFrom(node));
        int block = Math.max(found < 0 ? -found - 2 : found, 0);
        boolean inByline = outline.length(block) <= LONGEST_BYLINE;
        int certainty = 0;
        if (words.has(node, PostWords.USERNAME)
                || (link && words.has(node, PostWords.PERSON))
                || (inByline && outline.spans.linksToProfile(node))) {
            certainty = CERTAIN;
        } else if (box[node] > 0 && (link || words.has(node, PostWords.NAME))) {
            certainty = LINK_IN_BOX;
        } else if (words.has(node, PostWords.PERSON | PostWords.NAME)
                || (box[node] > 0 && STRESSED.contains(outline.tag[node]))) {
            certainty = BY_CLASS;
        } else if (found >= 0 && STRESSED.contains(outline.tag[node]) && inByline) {
            certainty = BY_PLACE;
        }
        String name = certainty == 0 || (outline.place[node] & Place.CONTROL) != 0 ? "" : nameIn(text);
        return name.isEmpty() ? null : new Poster(name, node, block, certainty + (marked ? MICRODATA_BONUS : 0));
    }

    private void addLeftOutLinks() {
        for (int index = outline.spans.leftOutLinks() - 1; index >= 0; index--) {
            LeftOutLink link = outline.spans.leftOutLink(index);
            int meanings = PostWords.of(link.names());
            boolean named = link.toProfile() || (meanings & (PostWords.PERSON | PostWords.USERNAME)) != 0;
            String name = named && (meanings & (PostWords.OTHERS | PostWords.TIME)) == 0 ? nameIn(link.text()) : "";
            if (!name.isEmpty() && link.block() >= 0 && link.block() < outline.blocks) {
                int node = outline.node[link.block()];
                // The post may open with a quotation, out of which no name is passed up.
                for (int left = DEEPEST_QUOTE;
                        left > 0 && node > 0 && (outline.place[node] & Place.QUOTE) != 0;
                        left--) {
                    node = outline.parent[node];
                }
                offer(node, new Poster(name, 0, link.block(), CERTAIN));
            }
        }
    }

    /** A thread has few posters, and names each several times. */
    private String nameIn(String text) {
        return names.computeIfAbsent(text, Posters::readName);
    }

    /** Most names are one word, and the patterns that are searched for cannot match in that. */
    private static String readName(String text) {
        String name = text;
        if (!isOneWord(name)) {
            name = AFTER_NAME
                    .matcher(BEFORE_NAME.matcher(text).replaceFirst(""))
                    .replaceFirst("");
            if (TIME_OR_LABEL.matcher(name).find() || name.split(" ", -1).length > MOST_WORDS) {
                return "";
            }
        }
        return NO_NAME.matcher(name).lookingAt() || name.equalsIgnoreCase("ago") ? "" : name;
    }

    private static boolean isOneWord(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) != '_' && !Character.isLetterOrDigit(text.charAt(at))) {
                return false;
            }
        }
        return true;
    }

    private boolean isSmall(int node) {
        return extents.blocks(node) == 0
                || (outline.start[extents.end[node]] - outline.start[extents.first[node]] <= LARGEST_BOX
                        && (extents.blocks(node) == 1 || extents.sum(extents.prose, node) == 0)
                        && !words.isPlainlyPost(node));
    }
}
