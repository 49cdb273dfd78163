package io.warcflow.pages.html;

/** Bits for what the markup around a {@link Piece} says about authors and dates. */
public final class Hints {
    /** A class or id names an author, a user or a byline. */
    public static final int AUTHOR = 1;

    /** A class or id names something else that stands in bylines, such as a job title or a category. */
    public static final int NO_NAME = 1 << 1;

    public static final int MODIFIED = 1 << 2;
    public static final int PUBLISHED = 1 << 3;

    /** A class or id names comments, or a list of other pages. */
    public static final int FOREIGN = 1 << 4;

    /** By {@code rel} or {@code itemprop}. */
    public static final int MARKED_AUTHOR = 1 << 5;

    /** By {@code itemprop}, {@code pubdate}, or the class {@code published} on a {@code time} or {@code abbr}. */
    public static final int MARKED_DATE = 1 << 6;

    public static final int LINK = 1 << 7;

    /** The link leads to a person's page. */
    public static final int PROFILE = 1 << 8;

    /** The text is the alternative text of the image before it, as a name beside a portrait is. */
    public static final int PORTRAIT = 1 << 9;

    /** Longer lists of classes are styles, and are not read to their end. */
    private static final int LONGEST_NAMES = 96;

    // A hash table of the words, by their first four letters.
    private static final int SLOTS = 2048;
    private static final String[] WORDS = new String[SLOTS];
    private static final int[] STEMS = new int[SLOTS];
    private static final int[] MEANINGS = new int[SLOTS];

    private static final String[] PROFILE_FOLDERS = {
        "author",
        "autor",
        "auteur",
        "contributors/",
        "writers/",
        "staff/",
        "people/",
        "profile/",
        "profile.php",
        "members/",
        "member.php",
        "memberlist.php",
        "user/",
        "users/",
        "u/",
        "@"
    };

    static {
        define(AUTHOR, "author", "autor", "auteur", "byline", "by-line", "writer", "written", "username", "user-name");
        define(AUTHOR, "creator", "contributor");
        define(NO_NAME, "categor", "role", "position", "designation", "credit", "caption", "breadcrumb", "share");
        define(NO_NAME, "social", "filter", "quote", "autoref");
        define(MODIFIED, "updated", "modif", "changed", "joined");
        define(PUBLISHED, "publish");
        define(FOREIGN, "comment", "related", "recent", "recommend", "popular", "trending", "teaser", "latest");
        define(FOREIGN, "testimonial", "reviews");
    }

    private Hints() {}

    /** What a node's class, id and role say. */
    public static int of(Outline outline, int node) {
        int hints = 0;
        int first = node * 2 * Outline.NAME_SPANS;
        for (int at = first; at < first + 2 * Outline.NAME_SPANS; at += 2) {
            int from = outline.names[at];
            hints |= inNames(outline.page, from, Math.min(outline.names[at + 1], from + LONGEST_NAMES));
        }
        return hints;
    }

    static boolean isProfile(byte[] page, int from, int to) {
        for (int at = Scan.find(page, from, to, '/'); at < to; at = Scan.find(page, at + 1, to, '/')) {
            int initial = at + 1 < to ? page[at + 1] : 0;
            for (String folder : PROFILE_FOLDERS) {
                if (folder.charAt(0) == initial && Scan.startsWith(page, at + 1, to, folder)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Finds all words in one pass, by looking up every four letters. */
    private static int inNames(byte[] page, int from, int to) {
        int hints = 0;
        int stem = 0;
        for (int at = from; at < to; at++) {
            stem = stem << 8 | (page[at] & 0xFF) | 0x20;
            for (int slot = slotOf(stem); STEMS[slot] != 0; slot = (slot + 1) % SLOTS) {
                if (STEMS[slot] == stem && Scan.startsWith(page, at - 3, to, WORDS[slot])) {
                    hints |= MEANINGS[slot];
                }
            }
        }
        return hints;
    }

    private static void define(int meaning, String... words) {
        for (String word : words) {
            int stem = word.charAt(0) << 24 | word.charAt(1) << 16 | word.charAt(2) << 8 | word.charAt(3);
            int slot = slotOf(stem);
            while (STEMS[slot] != 0) {
                slot = (slot + 1) % SLOTS;
            }
            STEMS[slot] = stem;
            WORDS[slot] = word;
            MEANINGS[slot] = meaning;
        }
    }

    private static int slotOf(int stem) {
        return (stem * 0x9E3779B1) >>> 21;
    }
}
