package io.warcflow.examples.classify;

import io.warcflow.files.input.FileFilter;
import io.warcflow.files.input.Inputs;
import io.warcflow.files.source.RangeFormat;
import io.warcflow.files.source.RangeSourceBuilder;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;

/** Builds a source of images, each as its file's name and its pixels. */
final class ImageSource extends RangeSourceBuilder<Tuple2<String, byte[]>, ImageSource> {
    /** With the kinds of photo that we cannot decode: those are rejects, since somebody will miss them. */
    private static final Pattern IMAGE_NAME =
            Pattern.compile("(?i)\\.(jpe?g|jpe|jfif|png|webp|gif|bmp|tiff?|hei[cf]|avif|jxl|jp2)$");

    private final ImageFormat format;

    ImageSource(Inputs inputs, ImageFormat format) {
        super(inputs);
        this.format = format;
    }

    @Override
    public RangeFormat<Tuple2<String, byte[]>> format() {
        return format;
    }

    @Override
    protected TypeInformation<Tuple2<String, byte[]>> type() {
        return Types.TUPLE(Types.STRING, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO);
    }

    @Override
    protected FileFilter fileFilter() {
        return file -> IMAGE_NAME.matcher(file.name()).find() ? Optional.empty() : Optional.of("not-an-image");
    }

    @Override
    protected ImageSource self() {
        return this;
    }
}
