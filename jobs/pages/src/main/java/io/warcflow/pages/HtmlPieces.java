package io.warcflow.pages;

import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.function.Consumer;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.LeafNode;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;
import org.jspecify.annotations.Nullable;

/**
 * Parses a page of any size as a series of small documents.
 *
 * <p>A marker comment is put after each piece. Where the parser places it shows which elements were open at the cut, and
 * whether the cut fell in a comment, a script or a tag; the next piece starts with markup that restores that state.
 * Unlike jsoup's StreamParser, this also bounds the memory for one huge text, script, comment or attribute.
 */
final class HtmlPieces {
    private static final String MARK = "warcflow-cut\uFDD0";
    private static final String MARKER = "<!--" + MARK + "-->";
    private static final String CDATA = "<![CDATA[";
    private static final String BEGAN_EARLIER = "warcflow-began-earlier";
    private static final String ENDS_LATER = "warcflow-ends-later";

    /** Longer than any character reference or real element name. */
    private static final int LONGEST_NAME = 64;

    /** Markup that leaves a place, and markup that returns to a place of the same kind. */
    private record Place(String exit, String entry) {}

    private static final List<Place> PLACES = List.of(
            new Place("", ""), new Place(">", "<wbr a=a"), new Place("\">", "<wbr a=\""), new Place("'>", "<wbr a='"));

    private final PageType type;
    private final Consumer<Document> consumer;
    private String reopening = "";

    private HtmlPieces(PageType type, Consumer<Document> consumer) {
        this.type = type;
        this.consumer = consumer;
    }

    /** Hands over the page in order, as documents made from at most the buffer's length of characters each. */
    static void parse(Reader page, PageType type, char[] buffer, Consumer<Document> consumer) throws IOException {
        var pieces = new HtmlPieces(type, consumer);
        int length = 0;
        int read;
        while ((read = page.read(buffer, length, buffer.length - length)) >= 0) {
            length += read;
            if (length == buffer.length) {
                int cut = cutIn(buffer);
                pieces.parseUnfinished(new String(buffer, 0, cut));
                length -= cut;
                System.arraycopy(buffer, cut, buffer, 0, length);
            }
        }
        consumer.accept(pieces.document(new String(buffer, 0, length), ""));
    }

    static boolean beganEarlier(Element element) {
        return element.hasAttr(BEGAN_EARLIER);
    }

    static boolean endsLater(Element element) {
        return element.hasAttr(ENDS_LATER);
    }

    /** Cuts before a tag if there is one, and otherwise not within a reference, a comment's end or a CRLF. */
    private static int cutIn(char[] buffer) {
        int half = buffer.length / 2;
        for (int at = buffer.length - 1; at > half; at--) {
            if (buffer[at] == '<') {
                return at;
            }
        }
        int earliest = Math.max(half, buffer.length - LONGEST_NAME);
        for (int at = buffer.length - 1; at > earliest; at--) {
            if (buffer[at] == '&') {
                return at;
            }
        }
        int cut = buffer.length;
        while (cut > earliest && "-]=\r".indexOf(buffer[cut - 1]) >= 0) {
            cut--;
        }
        return cut;
    }

    private void parseUnfinished(String piece) {
        for (Place place : PLACES) {
            Document document = document(piece, place.exit() + MARKER);
            LeafNode marked = findMark(document);
            if (marked != null) {
                reopening = reopenAncestors(marked) + takeMarker(marked) + place.entry();
                consumer.accept(document);
                return;
            }
        }
        consumer.accept(document(piece, ""));
        reopening = "";
    }

    private Document document(String piece, String ending) {
        Parser parser = Parser.htmlParser();
        if (type == PageType.XHTML) {
            parser.tagSet().onNewTag(tag -> tag.set(Tag.SelfClose));
        }
        return parser.parseInput(reopening + (type == PageType.XHTML ? escapeCdata(piece) : piece) + ending, "");
    }

    /** The HTML parser would take XHTML's CDATA sections for comments. */
    private static String escapeCdata(String piece) {
        var escaped = new StringBuilder();
        int copied = 0;
        int start;
        int end;
        while ((start = piece.indexOf(CDATA, copied)) >= 0 && (end = piece.indexOf("]]>", start)) >= 0) {
            String data = piece.substring(start + CDATA.length(), end);
            escaped.append(piece, copied, start)
                    .append(data.replace("&", "&amp;").replace("<", "&lt;"));
            copied = end + "]]>".length();
        }
        return escaped.append(piece, copied, piece.length()).toString();
    }

    private static @Nullable LeafNode findMark(Document document) {
        return document.nodeStream(LeafNode.class)
                .filter(leaf -> leaf instanceof Comment
                        ? leaf.nodeValue().endsWith(MARK) || leaf.nodeValue().endsWith(MARK + "--")
                        : leaf.nodeValue().endsWith(MARKER))
                .findFirst()
                .orElse(null);
    }

    /** Removes the marker from raw text, or returns the start of the comment that it ended. */
    private static String takeMarker(LeafNode marked) {
        String value = marked.nodeValue();
        if (marked instanceof TextNode text) {
            text.text(value.substring(0, value.length() - MARKER.length()));
        } else if (marked instanceof DataNode data) {
            data.setWholeData(value.substring(0, value.length() - MARKER.length()));
        } else if (!value.equals(MARK)) {
            return value.endsWith(MARK) ? "<!-- " : "<? ";
        }
        return "";
    }

    private static String reopenAncestors(LeafNode marked) {
        var tags = new StringBuilder();
        for (Element open = marked.parent(); open != null && !(open instanceof Document); open = open.parent()) {
            open.attr(ENDS_LATER, true);
            String name = open.normalName().length() > LONGEST_NAME ? "span" : open.normalName();
            String hidden = Visibility.isHiddenByAttribute(open) ? " hidden" : "";
            // The parser drops a newline that follows these start tags, which must not be one of the page's.
            String newline = name.equals("pre") || name.equals("listing") ? "\n" : "";
            tags.insert(0, "<" + name + " " + BEGAN_EARLIER + hidden + ">" + newline);
        }
        return tags.toString();
    }
}
