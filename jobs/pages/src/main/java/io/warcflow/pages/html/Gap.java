package io.warcflow.pages.html;

/** What may stand between two words, weakest first. Where several meet, the strongest stays. */
public final class Gap {
    public static final int NONE = 0;
    public static final int SPACE = 1;

    /** This and the stronger ones end a block. */
    public static final int CELL = 2;

    public static final int LINE = 3;
    public static final int PARAGRAPH = 4;

    private Gap() {}
}
