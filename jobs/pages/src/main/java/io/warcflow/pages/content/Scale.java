package io.warcflow.pages.content;

/** Puts measures on the scale from 0 to {@link #TOP} that the trees compare, with no table of thresholds to search. */
public final class Scale {
    public static final int TOP = 63;

    private Scale() {}

    /** Four steps for each doubling of an amount that is not negative. */
    static int log(float amount) {
        return Math.min(TOP, (Float.floatToRawIntBits(amount + 1) >> 21) - (127 << 2));
    }

    /** Only next to none gives 0, as does nothing of nothing. */
    static int share(float part, float whole) {
        return clamp((int) (62.5f * part / whole + 0.999f));
    }

    /** Two steps for each doubling, on either side of the middle. */
    static int signedLog(int amount) {
        int sign = amount >> 31;
        return 32 + ((log(Math.abs((float) amount)) >> 1 ^ sign) - sign);
    }

    /** Log-odds between about -5 and 5. */
    static int odds(float score) {
        return clamp((int) (32 + 6 * score));
    }

    static int clamp(int value) {
        return Math.max(0, Math.min(TOP, value));
    }

    /** Close to the logistic function, at a tenth of its cost. */
    public static float probability(float score) {
        float bent = score * (1 + 0.06f * score * score);
        return 0.5f + 0.5f * bent / (float) Math.sqrt(4 + bent * bent);
    }
}
