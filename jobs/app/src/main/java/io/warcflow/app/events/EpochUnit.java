package io.warcflow.app.events;

import java.math.BigDecimal;
import java.util.Locale;

/** What a time that is a number counts since 1970. */
public enum EpochUnit {
    /** The largest unit in which the number is below 10^11 seconds, which is in the year 5138. */
    AUTO,
    S,
    MS,
    US,
    NS;

    BigDecimal toMillis(BigDecimal number) {
        int wholeDigits = number.precision() - number.scale();
        return switch (this) {
            case AUTO ->
                (wholeDigits <= 11 ? S : wholeDigits <= 14 ? MS : wholeDigits <= 17 ? US : NS).toMillis(number);
            case S -> number.scaleByPowerOfTen(3);
            case MS -> number;
            case US -> number.scaleByPowerOfTen(-3);
            case NS -> number.scaleByPowerOfTen(-6);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
