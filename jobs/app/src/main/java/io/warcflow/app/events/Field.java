package io.warcflow.app.events;

import java.io.Serializable;

/** Where an event has its key or its time: at a dotted path in its JSON, or in an attribute of its message. */
public record Field(String name, boolean isAttribute) implements Serializable {
    public static Field json(String path) {
        return new Field(path, false);
    }

    public static Field attribute(String name) {
        return new Field(name, true);
    }

    @Override
    public String toString() {
        return (isAttribute ? "attribute '" : "field '") + name + "'";
    }
}
