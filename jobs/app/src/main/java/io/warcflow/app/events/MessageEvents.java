package io.warcflow.app.events;

import io.warcflow.files.Outcome;
import io.warcflow.files.Reject;
import io.warcflow.files.RejectHandler;
import io.warcflow.files.Step;
import io.warcflow.pubsub.PubSubMessage;
import java.io.IOException;
import java.util.OptionalLong;
import org.apache.flink.util.Collector;

/** Each message is an event. */
public final class MessageEvents extends Step<PubSubMessage, Event> {
    private static final long serialVersionUID = 1;

    private final EventParser parser;
    private final RejectHandler onReject;

    public MessageEvents(EventParser parser, RejectHandler onReject) {
        this.parser = parser;
        this.onReject = onReject;
    }

    /** For the source's watermark: nothing if the publish time serves, or the message will be rejected. */
    public OptionalLong time(PubSubMessage message) {
        try {
            return parser.usesPublishTime()
                    ? OptionalLong.empty()
                    : OptionalLong.of(parse(message).time());
        } catch (BadEvent rejectedLater) {
            return OptionalLong.empty();
        }
    }

    @Override
    protected void apply(PubSubMessage message, Collector<Outcome<Event>> out) throws IOException {
        try {
            out.collect(Outcome.of(parse(message)));
        } catch (BadEvent bad) {
            Reject reject = new Reject(
                    bad.reason(),
                    "Message " + message.id() + ": " + bad.what(),
                    null,
                    null,
                    null,
                    message.id(),
                    BadEvent.content(message.data()));
            onReject.handle(reject);
            out.collect(Outcome.rejected(reject));
        }
    }

    private Event parse(PubSubMessage message) throws BadEvent {
        return parser.parse(
                message.data(), message.attributes(), message.publishTime().toEpochMilli());
    }
}
