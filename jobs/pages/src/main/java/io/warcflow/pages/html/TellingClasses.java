package io.warcflow.pages.html;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Arrays;
import java.util.stream.Stream;

/** Rules out, by four letters, that an element's first class marks code, a formula or raised text. Hardly any does. */
final class TellingClasses {
    private static final int SLOT_BITS = 12;
    private static final boolean[] TELLING = new boolean[1 << SLOT_BITS];

    static {
        Stream.of(CodeMarkup.FIRST_CLASSES, Formulas.FIRST_CLASSES, InlineStyle.FIRST_CLASSES)
                .flatMap(Arrays::stream)
                .flatMap(Arrays::stream)
                .forEach(TellingClasses::add);
    }

    private TellingClasses() {}

    /** Whether the classes that begin at this place may begin with such a one. */
    static boolean mayBeginAt(byte[] page, int at) {
        return TELLING[slotOf(page, at)];
    }

    private static void add(String name) {
        for (char after : " \t\n\f\r\"'>".toCharArray()) {
            TELLING[slotOf(Scan.padded((name + after).getBytes(US_ASCII)), 0)] = true;
        }
    }

    private static int slotOf(byte[] bytes, int at) {
        return (((int) Scan.eight(bytes, at) | 0x20202020) * 0x9E3779B1) >>> (Integer.SIZE - SLOT_BITS);
    }
}
