package io.warcflow.pages.html;

import java.util.Arrays;

/** The stack of open elements. Every question about it takes constant time, however deep it is. */
final class OpenElements {
    /** Deeper elements become siblings, as they do in browsers beyond 512. */
    static final int DEEPEST = 1 << 17;

    private static final int KNOWN = Tag.values().length;

    /** Other names share these slots. Of two open elements that meet in one, only the inner can be ended by name. */
    private static final int OTHER_BITS = 12;

    private final int[] innermost = new int[KNOWN + (1 << OTHER_BITS)];
    private final int watched;
    private Element[] stack = {new Element(null)};

    /** The root has depth 0, which also stands for "none" wherever a depth is looked up. */
    int depth;

    Element top = stack[0];

    /** @param watchesAll whether the options give every start tag a rule */
    OpenElements(boolean watchesAll) {
        watched = watchesAll ? Traits.ANY : Traits.ALWAYS_WATCHED;
        top.watched = watched;
    }

    /** The slot of an HTML element's name. */
    @SuppressWarnings("EnumOrdinal")
    static int nameOf(Tag tag, long key) {
        return tag == Tag.OTHER ? foreignName(key) : tag.ordinal();
    }

    static int foreignName(long key) {
        return KNOWN + (int) (key >>> (Long.SIZE - OTHER_BITS));
    }

    /** Leaves only a blank root, and lets go of what a very deep page needed. */
    void reset() {
        while (depth > 0) {
            pop();
        }
        if (stack.length > 1024) {
            stack = new Element[] {new Element(null)};
        }
        top = stack[0];
        top.watched = watched;
        top.telling = false;
        top.classFrom = top.classTo = top.idFrom = top.idTo = top.roleFrom = top.roleTo = top.style = top.counter = 0;
        top.matched = top.matchedAbove = 0;
        top.place = top.gap = 0;
        top.spans = null;
    }

    Element at(int level) {
        return stack[level];
    }

    int depthOf(int name, long key) {
        int found = innermost[name];
        return stack[found].key == key ? found : 0;
    }

    int depthOf(Tag tag) {
        return innermost[nameOf(tag, 0)];
    }

    /** Pushes an element with its tag's traits. */
    Element push(Tag tag, int name, long key) {
        Element parent = top;
        Element element = parent.child == null ? grow() : parent.child;
        element.tag = tag;
        element.traits = tag.traits;
        element.gap = tag.gap;
        element.name = name;
        element.key = key;
        element.outerNamesake = innermost[name];
        element.limits = (parent.limits & ~tag.limits) | (element.asLimits & tag.limits);
        element.watched = (parent.watched & ~tag.unwatches) | tag.watches;
        element.ended = element.foreign = false;
        innermost[name] = depth = element.depth;
        top = element;
        return element;
    }

    private Element grow() {
        Element element = new Element(top);
        if (element.depth == stack.length) {
            stack = Arrays.copyOf(stack, 2 * stack.length);
        }
        stack[element.depth] = top.child = element;
        return element;
    }

    void pop() {
        end(top);
        top = top.parent;
        depth--;
    }

    /** Takes the innermost element of its name out of every search. */
    void end(Element element) {
        if (!element.ended) {
            element.ended = true;
            innermost[element.name] = element.outerNamesake;
        }
    }
}
