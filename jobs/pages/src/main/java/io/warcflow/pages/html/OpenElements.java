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
    private Element[] stack = {new Element()};

    /** The root has depth 0, which also stands for "none" wherever a depth is looked up. */
    int depth;

    Element top = stack[0];

    /** The slot of an HTML element's name. */
    @SuppressWarnings("EnumOrdinal")
    static int nameOf(Tag tag, long key) {
        return tag == Tag.OTHER ? foreignName(key) : tag.ordinal();
    }

    static int foreignName(long key) {
        return KNOWN + (int) (key >>> (Long.SIZE - OTHER_BITS));
    }

    /** Leaves only a new root, and lets go of what a very deep page needed. */
    void reset() {
        while (depth > 0) {
            pop();
        }
        top = new Element();
        if (stack.length > 1024) {
            stack = new Element[1];
        }
        stack[0] = top;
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

    Element push(Tag tag, int name, long key, int traits) {
        Element parent = top;
        if (++depth == stack.length) {
            stack = Arrays.copyOf(stack, 2 * depth);
            Arrays.setAll(stack, level -> level < depth ? stack[level] : new Element());
        }
        Element element = stack[depth];
        element.tag = tag;
        element.traits = traits;
        element.name = name;
        element.key = key;
        element.outerNamesake = innermost[name];
        element.ended = false;
        element.node = -1;
        boolean special = (traits & Traits.SPECIAL) != 0;
        element.scope = (traits & Traits.SCOPE) != 0 ? depth : parent.scope;
        element.special = special ? depth : parent.special;
        element.itemScope = special && tag != Tag.DIV && tag != Tag.P && tag != Tag.ADDRESS ? depth : parent.itemScope;
        innermost[name] = depth;
        top = element;
        return element;
    }

    void pop() {
        end(top);
        top = stack[--depth];
    }

    /** Takes the innermost element of its name out of every search. */
    void end(Element element) {
        if (!element.ended) {
            element.ended = true;
            innermost[element.name] = element.outerNamesake;
        }
    }
}
