package io.warcflow.app.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warcflow.files.Outcome;
import io.warcflow.files.Reject;
import io.warcflow.files.RejectHandler;
import io.warcflow.files.Step;
import io.warcflow.files.lines.Line;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Map;
import org.apache.flink.util.Collector;

/** Each line of a file is an event, unless it is blank. */
public final class LineEvents extends Step<Line, Event> {
    private static final long serialVersionUID = 1;

    private final EventParser parser;
    private final RejectHandler onReject;

    /** Lines have no publish time, so the parser needs a field for the time. */
    public LineEvents(EventParser parser, RejectHandler onReject) {
        this.parser = parser;
        this.onReject = onReject;
    }

    @Override
    protected void apply(Line line, Collector<Outcome<Event>> out) throws IOException {
        byte[] data = line.bytes();
        try {
            data = line.encoding().equals(UTF_8) ? data : transcoded(line);
            out.collect(isBlank(data) ? Outcome.skipped("blank") : Outcome.of(parser.parse(data, Map.of(), 0)));
        } catch (BadEvent bad) {
            Reject reject = line.reject(bad.reason(), bad.what()).withContent(BadEvent.content(data));
            onReject.handle(reject);
            out.collect(Outcome.rejected(reject));
        }
    }

    private static byte[] transcoded(Line line) throws BadEvent {
        try {
            return line.encoding()
                    .newDecoder()
                    .decode(ByteBuffer.wrap(line.bytes()))
                    .toString()
                    .getBytes(UTF_8);
        } catch (CharacterCodingException e) {
            throw new BadEvent("not-json", "the event is not valid " + line.encoding() + ".");
        }
    }

    private static boolean isBlank(byte[] data) {
        for (byte next : data) {
            if (next != ' ' && next != '\t' && next != '\r') {
                return false;
            }
        }
        return true;
    }
}
