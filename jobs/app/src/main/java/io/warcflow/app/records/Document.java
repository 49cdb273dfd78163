package io.warcflow.app.records;

import com.fasterxml.jackson.core.JsonGenerator;
import io.warcflow.files.types.ValueType;
import io.warcflow.files.types.Wire;
import io.warcflow.pages.Page;
import io.warcflow.pages.Text;
import io.warcflow.warc.WarcRecord;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * A page as {@code extract} writes it.
 *
 * @param date in ISO 8601; null if the record's is missing or impossible
 * @param published a date or an instant in ISO 8601, as the page states it
 * @param links null unless they were asked for
 * @param truncated why the page is not whole, if it is not
 */
public record Document(
        String id,
        @Nullable String url,
        @Nullable String date,
        String title,
        Text text,
        @Nullable String language,
        @Nullable String description,
        @Nullable String author,
        @Nullable String published,
        @Nullable List<String> links,
        @Nullable String truncated,
        String file,
        long offset,
        long length) {
    public static final TypeInformation<Document> TYPE = ValueType.of(Document.class, new Format());

    static Document of(
            WarcRecord record, @Nullable String url, Page page, @Nullable String language, boolean withLinks) {
        return new Document(
                record.id(),
                url,
                record.date().map(Instant::toString).orElse(null),
                page.title(),
                page.text(),
                language,
                page.description(),
                page.author(),
                page.published(),
                withLinks ? page.links() : null,
                record.payload().truncated().orElse(null),
                record.file(),
                record.offset(),
                record.length());
    }

    public void write(JsonGenerator json) throws IOException {
        json.writeStringField("id", id);
        json.writeStringField("url", url);
        json.writeStringField("date", date);
        json.writeStringField("title", title);
        writeText(json);
        json.writeStringField("language", language);
        json.writeStringField("description", description);
        json.writeStringField("author", author);
        json.writeStringField("published", published);
        writeLinks(json);
        json.writeStringField("truncated", truncated);
        json.writeStringField("file", file);
        json.writeNumberField("offset", offset);
        json.writeNumberField("length", length);
    }

    /** Writes the field {@code text} without decoding it, so the generator must be one that writes bytes. */
    public void writeText(JsonGenerator json) throws IOException {
        json.writeFieldName("text");
        json.writeUTF8String(text.utf8(), 0, text.utf8().length);
    }

    /** Writes the field {@code links}, if they were asked for. */
    public void writeLinks(JsonGenerator json) throws IOException {
        if (links != null) {
            json.writeArrayFieldStart("links");
            for (String link : links) {
                json.writeString(link);
            }
            json.writeEndArray();
        }
    }

    private static final class Format implements Wire<Document> {
        private static final long serialVersionUID = 1;
        private static final int NO_LINKS = -1;

        @Override
        public void write(Document document, DataOutput out) throws IOException {
            Wire.writeText(document.id, out);
            Wire.writeOptionalText(document.url, out);
            Wire.writeOptionalText(document.date, out);
            Wire.writeText(document.title, out);
            Wire.writeBytes(document.text.utf8(), out);
            Wire.writeOptionalText(document.language, out);
            Wire.writeOptionalText(document.description, out);
            Wire.writeOptionalText(document.author, out);
            Wire.writeOptionalText(document.published, out);
            writeLinks(document.links, out);
            Wire.writeOptionalText(document.truncated, out);
            Wire.writeText(document.file, out);
            out.writeLong(document.offset);
            out.writeLong(document.length);
        }

        @Override
        public Document read(DataInput in, int version) throws IOException {
            return new Document(
                    Wire.readText(in),
                    Wire.readOptionalText(in),
                    Wire.readOptionalText(in),
                    Wire.readText(in),
                    Text.ofUtf8(Wire.readBytes(in)),
                    Wire.readOptionalText(in),
                    Wire.readOptionalText(in),
                    Wire.readOptionalText(in),
                    Wire.readOptionalText(in),
                    readLinks(in),
                    Wire.readOptionalText(in),
                    Wire.readText(in),
                    in.readLong(),
                    in.readLong());
        }

        private static void writeLinks(@Nullable List<String> links, DataOutput out) throws IOException {
            out.writeInt(links == null ? NO_LINKS : links.size());
            if (links != null) {
                for (String link : links) {
                    Wire.writeText(link, out);
                }
            }
        }

        private static @Nullable List<String> readLinks(DataInput in) throws IOException {
            int count = in.readInt();
            if (count == NO_LINKS) {
                return null;
            }
            String[] links = new String[count];
            for (int i = 0; i < count; i++) {
                links[i] = Wire.readText(in);
            }
            return List.of(links);
        }
    }
}
