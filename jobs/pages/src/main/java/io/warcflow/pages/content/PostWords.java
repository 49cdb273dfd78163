package io.warcflow.pages.content;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.warcflow.pages.html.Outline;
import io.warcflow.pages.html.Tag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** What the names of elements say about posts and posters. Each node is read once, and only if it is asked about. */
final class PostWords {
    static final int POST = 1;
    static final int COMMENT = 1 << 1;

    /** A list of comments or replies, whose writers did not write the post around it. */
    static final int REPLIES = 1 << 2;

    /** The poster, or a box about the poster. */
    static final int PERSON = 1 << 3;

    static final int USERNAME = 1 << 4;
    static final int NAME = 1 << 5;

    /** Something else that stands beside a name, such as a rank. */
    static final int DETAIL = 1 << 6;

    /** Other people are named here. */
    static final int OTHERS = 1 << 7;

    static final int TIME = 1 << 8;

    /** The poster by microdata. */
    static final int MARKED = 1 << 9;

    private static final int KNOWN = 1 << 30;
    private static final int LONGEST_NAMES = 200;

    private static final NameMatcher MATCHER = new NameMatcher()
            .parts(POST, "post message answer question reply msg beitrag")
            .parts(COMMENT, "comment kommentar comentario")
            .classes(COMMENT | REPLIES, "comments comment-list comments-list")
            .classes(REPLIES, "replies children")
            .parts(PERSON, "author autor auteur creator poster user profile")
            .words(PERSON, "by")
            .parts(PERSON | USERNAME, "username user-name authorname author-name postername poster-name")
            .parts(USERNAME, "displayname display-name nickname membername member-name")
            .classes(USERNAME, "fn nick")
            .words(NAME, "name")
            .parts(DETAIL, "avatar photo title rank badge count score reputation flair status location joined")
            .parts(DETAIL, "label icon banner website homepage journal contact")
            .parts(OTHERS, "quote mention edited lastedit reaction likes thanks replyto reply-to parent-link")
            .words(TIME, "date time age datetime timeago timestamp postdate")
            .parts(0, "postal user-select userselect usertext usercontent");

    // These let a page be ruled out by the hashes that the model has already made.
    private static final Stems POST_STEMS =
            new Stems("post posts postbit postbody postcontainer postmsg postrow postcell "
                    + "postwrapper blockpost message msg question answer reply comment kommentar comentario beitrag");
    private static final Stems POSTER_STEMS =
            new Stems("author autor auteur creator poster user username userinfo usertitle "
                    + "bigusername profile postprofile nickname by date time timestamp postdate age");

    private static final Set<String> PLAIN_NAMES = Set.of("post", "message", "comment", "answer", "reply");

    private final Outline outline;
    private final Words words;
    private final int[] meanings;
    private final String[] kinds;

    PostWords(Outline outline, Words words) {
        this.words = words;
        this.outline = outline;
        this.meanings = new int[outline.nodes];
        this.kinds = new String[outline.nodes];
    }

    /** Whether a node is an article or is named like a post. This is the only test that most pages pay for. */
    static boolean mayBePost(Outline outline, Words words, int node) {
        return outline.tag[node] == Tag.ARTICLE || POST_STEMS.areIn(words, node);
    }

    /** Likewise, whether it may name a poster or a time. */
    static boolean mayBeSignature(Outline outline, Words words, int node) {
        return outline.tag[node] == Tag.TIME || POSTER_STEMS.areIn(words, node);
    }

    boolean has(int node, int wanted) {
        if (meanings[node] == 0) {
            int like = words.like[node];
            meanings[node] = like < node && has(like, KNOWN) ? meanings[like] : read(node);
        }
        return (meanings[node] & wanted) != 0;
    }

    static boolean isComment(Outline outline, int node) {
        return (inNames(outline, node) & COMMENT) != 0;
    }

    private static int inNames(Outline outline, int node) {
        int found = 0;
        for (int at = 2 * Outline.NAME_SPANS * node; at < 2 * Outline.NAME_SPANS * (node + 1); at += 2) {
            int from = outline.names[at];
            found |= MATCHER.find(outline.page, from, Math.min(outline.names[at + 1], from + LONGEST_NAMES));
        }
        return found;
    }

    private int read(int node) {
        return KNOWN
                | inNames(outline, node)
                | (span(node, 2).equals("author") ? MARKED : 0)
                | (outline.tag[node] == Tag.TIME ? TIME : 0)
                | (outline.tag[node] == Tag.BLOCKQUOTE ? OTHERS : 0);
    }

    /** The meanings of the words in a list of classes. */
    static int of(String names) {
        return MATCHER.find(names.getBytes(ISO_8859_1), 0, names.length());
    }

    /** Whether the node is a post beyond doubt, whatever else its classes say of its state, as in "post by-author". */
    boolean isPlainlyPost(int node) {
        return outline.tag[node] == Tag.ARTICLE
                || (has(node, POST | COMMENT) && PLAIN_NAMES.contains(tellingName(node)));
    }

    /** Forums number their posts' ids, so that they can be linked to. */
    boolean isNumbered(int node) {
        int at = 2 * (node * Outline.NAME_SPANS + 1);
        return outline.names[at + 1] > outline.names[at] && Character.isDigit(outline.page[outline.names[at + 1] - 1]);
    }

    /** What like-named nodes share: the tag, and the name that speaks most plainly of a post, or else the first class. */
    String kind(int node) {
        if (kinds[node] == null) {
            kinds[node] = words.like[node] < node
                    ? kind(words.like[node])
                    : outline.tag[node] + " " + withoutDigits(tellingName(node));
        }
        return kinds[node];
    }

    private String tellingName(int node) {
        String found = null;
        for (int span = 0; span < Outline.NAME_SPANS && has(node, POST | COMMENT); span++) {
            for (String name : split(span(node, span))) {
                if (PLAIN_NAMES.contains(name)) {
                    return name;
                }
                found = found == null && (of(name) & (POST | COMMENT)) != 0 ? name : found;
            }
        }
        if (found != null) {
            return found;
        }
        List<String> classes = split(span(node, 0));
        return classes.isEmpty() ? "" : classes.get(0);
    }

    private static List<String> split(String names) {
        List<String> found = new ArrayList<>();
        int from = 0;
        for (int at = 0; at <= names.length(); at++) {
            if (at == names.length() || names.charAt(at) <= ' ') {
                if (at > from) {
                    found.add(names.substring(from, at));
                }
                from = at + 1;
            }
        }
        return found;
    }

    private static String withoutDigits(String name) {
        var letters = new StringBuilder(name.length());
        for (int at = 0; at < name.length(); at++) {
            if (!Character.isDigit(name.charAt(at))) {
                letters.append(name.charAt(at));
            }
        }
        return letters.toString();
    }

    private String span(int node, int index) {
        int at = 2 * (node * Outline.NAME_SPANS + index);
        return outline.source(outline.names[at], Math.min(outline.names[at + 1], outline.names[at] + LONGEST_NAMES));
    }

    private static final class Stems {
        private final int[] hashes;

        /** A bit for the top six bits of each hash, which rules out most words at once. */
        private final long filter;

        Stems(String words) {
            hashes = Arrays.stream(words.split(" "))
                    .mapToInt(WordCutter::ofName)
                    .sorted()
                    .toArray();
            filter =
                    Arrays.stream(hashes).mapToLong(hash -> 1L << (hash >>> 26)).reduce(0, (one, other) -> one | other);
        }

        boolean areIn(Words words, int node) {
            int like = words.like[node];
            for (int at = words.start[like]; at < words.start[like + 1]; at++) {
                int hash = words.hashes[at];
                if ((filter >>> (hash >>> 26) & 1) != 0 && Arrays.binarySearch(hashes, hash) >= 0) {
                    return true;
                }
            }
            return false;
        }
    }
}
