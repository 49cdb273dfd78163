package io.warcflow.pages.html;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The styles and the link that the open elements give to text. */
final class Styles {
    // What an anchor is, as its ordinal remembers it. One without an address is no link.
    static final int NO_LINK = 0;
    static final int LINK = 1;
    static final int LINK_IN_PAGE = 2;

    private static final int ANY = Traits.BOLD | Traits.ITALIC | Traits.MONOSPACED;

    private final Attributes attributes;
    private final boolean notesStyles;
    private final boolean notesLinks;
    private final boolean notesRuns;

    // How many open elements give each.
    private int bold;
    private int italic;
    int monospaced;
    int links;

    private @Nullable String link;

    Styles(Attributes attributes, OutlineOptions options) {
        this.attributes = attributes;
        this.notesStyles = options.markdown();
        this.notesLinks = options.linkAddresses();
        this.notesRuns = notesStyles || notesLinks;
    }

    void clear() {
        bold = italic = monospaced = links = 0;
        link = null;
    }

    void begin(Element element) {
        if ((element.traits & ANY) != 0) {
            count(element.traits, 1);
        }
    }

    /** An anchor begins, with this address or none. */
    void beginLink(Element element, long address) {
        if (address >= 0) {
            int from = Attributes.from(address);
            element.ordinal = from < Attributes.to(address) && attributes.page[from] == '#' ? LINK_IN_PAGE : LINK;
            links++;
        }
        if (notesLinks) {
            link = address >= 0 ? attributes.value(Attributes.HREF) : null;
        }
    }

    void end(Element element) {
        if ((element.traits & ANY) != 0) {
            count(element.traits, -1);
        } else if ((element.traits & Traits.LINK) != 0) {
            links -= Integer.signum(element.ordinal);
            link = null;
        }
    }

    /** Gives them to the text of the outline's open block from this place on. */
    void apply(Outline outline, int from) {
        outline.linked[outline.blocks] += (outline.text.size - from) & -links >> 31;
        if ((bold | italic | monospaced) != 0 || notesRuns) {
            applyStyles(outline, from);
        }
    }

    private void applyStyles(Outline outline, int from) {
        int block = outline.blocks;
        int added = outline.text.size - from;
        outline.bold[block] += bold > 0 ? added : 0;
        outline.italic[block] += italic > 0 ? added : 0;
        if (monospaced > 0 && (outline.place[outline.node[block]] & Place.PREFORMATTED) == 0) {
            outline.inlines.addCode(from, outline.text.size);
        }
        if (notesRuns) {
            noteRun(outline, from);
        }
    }

    private void count(int traits, int change) {
        bold += (traits & Traits.BOLD) != 0 ? change : 0;
        italic += (traits & Traits.ITALIC) != 0 ? change : 0;
        monospaced += (traits & Traits.MONOSPACED) != 0 ? change : 0;
    }

    private void noteRun(Outline outline, int at) {
        int style = !notesStyles
                ? 0
                : monospaced > 0 ? Inlines.CODE : (bold > 0 ? Inlines.BOLD : 0) | (italic > 0 ? Inlines.ITALIC : 0);
        List<Inlines.Run> runs = outline.inlines.runs;
        Inlines.Run last = at == outline.start[outline.blocks] || runs.isEmpty() ? null : runs.get(runs.size() - 1);
        if (last == null || last.style() != style || !Objects.equals(last.link(), link)) {
            outline.inlines.add(new Inlines.Run(at, style, link));
        }
    }
}
