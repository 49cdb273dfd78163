package io.warcflow.app.options;

import java.time.Duration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.util.TimeUtils;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads sizes and durations as Flink's configuration writes them. */
public final class Units {
    private Units() {}

    public static void register(CommandLine line) {
        line.registerConverter(MemorySize.class, Units::size).registerConverter(Duration.class, Units::duration);
    }

    private static MemorySize size(String text) {
        try {
            MemorySize size = MemorySize.parse(text.replaceFirst("(?i)ib$", "b"));
            if (size.getBytes() > 0) {
                return size;
            }
        } catch (IllegalArgumentException e) {
            throw notASize(text);
        }
        throw notASize(text);
    }

    private static TypeConversionException notASize(String text) {
        return new TypeConversionException("'" + text + "' is not a size above zero, such as 512k, 64m or 2g");
    }

    private static Duration duration(String text) {
        // Flink would take a bare number for milliseconds, which nobody means.
        if (!text.matches("(?i)0*[1-9][0-9]{0,8} ?(ms|s|m|min|h|d)")) {
            throw new TypeConversionException("'" + text + "' is not a time above zero, such as 500ms, 30s or 5m");
        }
        return TimeUtils.parseDuration(text);
    }
}
