package io.warcflow.app.records;

import java.util.List;
import io.warcflow.pages.Text;

import com.fasterxml.jackson.core.JsonGenerator;
import io.warcflow.files.types.ValueType;
import io.warcflow.files.types.Wire;
import io.warcflow.pages.Page;
import io.warcflow.warc.WarcRecord;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Instant;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.jspecify.annotations.Nullable;

/**
 * A page as {@code extract} writes it.
 *
 * @param date in ISO 8601; null if the record's is missing or impossible
 * @param truncated why the page is not whole, if it is not
 */
public record Document(
        String id,
        @Nullable String url,
        @Nullable String date,
        String title, Text text, @Nullable String language, @Nullable String description, @Nullable String author, @Nullable String published, @Nullable List<String> links,
        @Nullable String truncated,
        String file,
        long offset,
        long length) {
    public static final TypeInformation<Document> TYPE = ValueType.of(Document.class, new Format());

    static Document of(WarcRecord record, Page page) {
        return new Document(
                record.id(),
                record.url().orElse(null),
                record.date().map(Instant::toString).orElse(null),
                page.title(),
                page.text(),
                page.language(), page.description(), page.author(), page.published(), null,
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
        json.writeStringField("text", text.toString());
        json.writeStringField("language", language);
        json.writeStringField("truncated", truncated);
        json.writeStringField("file", file);
        json.writeNumberField("offset", offset);
        json.writeNumberField("length", length);
    }

    private static final class Format implements Wire<Document> {
        private static final long serialVersionUID = 1;

        @Override
        public void write(Document document, DataOutput out) throws IOException {
            Wire.writeText(document.id, out);
            Wire.writeOptionalText(document.url, out);
            Wire.writeOptionalText(document.date, out);
            Wire.writeText(document.title, out);
            Wire.writeText(document.text.toString(), out);
            Wire.writeOptionalText(document.language, out);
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
                    Wire.readText(in), Text.of(Wire.readText(in)), Wire.readOptionalText(in), null, null, null, null,
                    Wire.readOptionalText(in),
                    Wire.readText(in),
                    in.readLong(),
                    in.readLong());
        }
    }
}
