package io.warcflow.app.search;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A JSON object whose members keep their spelling, so that no number is rounded and no text escaped anew. */
final class RawObject {
    /**
     * A member, spelt as it was found.
     *
     * @param text of a string, without quotes and escapes; of any other value, its JSON
     */
    record Member(String spelling, JsonToken type, String text) {}

    private static final JsonFactory JSON = JsonFactory.builder()
            // The names are the users', and may be anything and ever new.
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            // The line's length is limited already, and no number is converted.
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final Map<String, Member> members = new LinkedHashMap<>();

    private RawObject() {}

    static RawObject parse(String json) throws BadAction {
        RawObject object = new RawObject();
        try (JsonParser parser = JSON.createParser(json.toCharArray())) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw notJson("it does not begin with a brace");
            }
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String name = parser.currentName();
                if (object.members.put(name, readMember(parser, json)) != null) {
                    throw notJson("it has two fields named '" + name + "'");
                }
            }
            if (parser.nextToken() != null) {
                throw notJson("a second value follows the first");
            }
            return object;
        } catch (JsonProcessingException e) {
            // What follows these marks speaks of the parser's settings.
            throw notJson(e.getOriginalMessage().split(": | \\(", 2)[0]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Member readMember(JsonParser parser, String json) throws IOException {
        int start = (int) parser.currentTokenLocation().getCharOffset();
        JsonToken type = parser.nextToken();
        int valueStart = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren().finishToken();
        int end = (int) parser.currentLocation().getCharOffset();
        return new Member(
                json.substring(start, end),
                type,
                type.isScalarValue() ? parser.getText() : json.substring(valueStart, end));
    }

    private static BadAction notJson(String why) {
        return new BadAction("not-json", "this is not one JSON object (" + why + ").");
    }

    Set<String> names() {
        return members.keySet();
    }

    /** Null also for JSON's null. */
    @Nullable
    Member get(String name) {
        Member member = members.get(name);
        return member == null || member.type == JsonToken.VALUE_NULL ? null : member;
    }

    @Nullable
    Member remove(String name) {
        Member member = get(name);
        members.remove(name);
        return member;
    }

    String toJson() {
        return members.values().stream().map(Member::spelling).collect(Collectors.joining(",", "{", "}"));
    }
}
