package io.warcflow.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.warcflow.pages.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/** Documents as JSON. The text is written without being decoded, so a generator must be one that writes bytes. */
@Internal
public final class DocumentJson {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    private static final Map<KnownField, SerializableString> NAMES = new EnumMap<>(KnownField.class);

    static {
        KnownField.ALL.forEach(field -> NAMES.put(field, new SerializedString(field.key())));
    }

    private DocumentJson() {}

    /** Writes the known fields of a {@link Document#VERSION}, null or not (but for {@code links}), then the further ones. */
    public static void writeRow(Document document, JsonGenerator json, int version) throws IOException {
        for (KnownField field : KnownField.ALL) {
            Object value = document.get(field);
            if (field.isIn(version) && (value != null || field != KnownField.LINKS)) {
                json.writeFieldName(NAMES.get(field));
                writeValue(value, json);
            }
        }
        writeMembers(document.furtherFields(), json);
    }

    /** Writes one known field, unless it is null. */
    public static void writeIfPresent(Document document, KnownField field, JsonGenerator json) throws IOException {
        Object value = document.get(field);
        if (value != null) {
            json.writeFieldName(NAMES.get(field));
            writeValue(value, json);
        }
    }

    /** Writes fields into an object that is open. */
    public static void writeMembers(Map<?, ?> members, JsonGenerator json) throws IOException {
        for (Map.Entry<?, ?> member : members.entrySet()) {
            json.writeFieldName((String) member.getKey());
            writeValue(member.getValue(), json);
        }
    }

    private static void writeValue(@Nullable Object value, JsonGenerator json) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof String string) {
            json.writeString(string);
        } else if (value instanceof Text text) {
            JsonText.write(text, json);
        } else if (value instanceof Long number) {
            json.writeNumber(number.longValue());
        } else if (value instanceof Double number) {
            json.writeNumber(number.doubleValue());
        } else if (value instanceof BigDecimal number) {
            json.writeNumber(number);
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else if (value instanceof List<?> elements) {
            json.writeStartArray();
            for (Object element : elements) {
                writeValue(element, json);
            }
            json.writeEndArray();
        } else {
            json.writeStartObject();
            writeMembers((Map<?, ?>) value, json);
            json.writeEndObject();
        }
    }

    /** One field's value as JSON in UTF-8. */
    static byte[] utf8(Object value) {
        return written(json -> writeValue(value, json));
    }

    static String toString(Document document) {
        byte[] utf8 = written(json -> {
            json.writeStartObject();
            for (KnownField field : KnownField.ALL) {
                writeIfPresent(document, field, json);
            }
            writeMembers(document.furtherFields(), json);
            json.writeEndObject();
        });
        return new String(utf8, UTF_8);
    }

    private static byte[] written(ThrowingConsumer<JsonGenerator, IOException> content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            content.accept(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
