package io.warcflow.testing;

import io.grpc.Server;
import io.grpc.Status;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Random;

/**
 * A loopback gRPC server that keeps Pub/Sub's documented deadlines, redelivery and request limits, and does on request
 * what Pub/Sub is allowed to do at any time. It has no streaming pull. Thread-safe.
 */
public final class PubSubServer extends PubSubEmulator {
    /** The kinds of call that can be counted and made to fail. */
    public enum Call {
        CREATE,
        GET_TOPIC,
        GET_SUBSCRIPTION,
        PUBLISH,
        PULL,
        ACKNOWLEDGE,
        MODIFY_ACK_DEADLINE
    }

    private final PubSubService service;
    private final PubSubBroker broker;

    private PubSubServer(PubSubService service, Server server) {
        super(server.getPort(), server::shutdownNow);
        this.service = service;
        this.broker = service.broker;
    }

    public static PubSubServer start() throws IOException {
        PubSubService service = new PubSubService();
        return new PubSubServer(service, service.listen());
    }

    /** The next calls of this kind fail and have no effect. A count of 0 ends that. */
    public void failNext(Call call, int count, Status.Code code) {
        service.inject(call, new PubSubService.Fault(count, code, false));
    }

    /** The next calls of this kind take effect, but the client hears of a failure. */
    public void loseNextAnswers(Call call, int count, Status.Code code) {
        service.inject(call, new PubSubService.Fault(count, code, true));
    }

    /** How many calls of this kind have arrived, failed ones included. */
    public long calls(Call call) {
        return service.calls(call);
    }

    /** Of duplicates and disorder. The default is 0. */
    public void seed(long seed) {
        synchronized (broker) {
            broker.random = new Random(seed);
        }
    }

    /** This share of the deliveries, below 1, is repeated with the same message id, acknowledged or not. */
    public void duplicates(double share) {
        synchronized (broker) {
            broker.duplicates = share;
        }
    }

    /** A message that is published from now on may be overtaken by this many later ones. */
    public void disorder(int distance) {
        synchronized (broker) {
            broker.disorder = distance;
        }
    }

    /** The next pulls answer with nothing, whatever the backlog. */
    public void emptyPulls(int count) {
        synchronized (broker) {
            broker.emptyPulls = count;
        }
    }

    /** Gives the publish times from now on. Deadlines keep to real time. */
    public void publishClock(InstantSource clock) {
        synchronized (broker) {
            broker.clock = clock;
        }
    }

    /** From now on a second of any deadline, extensions included, lasts this long. */
    public void deadlineSecond(Duration length) {
        synchronized (broker) {
            broker.second = length;
        }
    }

    /** Ends the deadlines of all outstanding messages, so that they are delivered again. */
    public void expireDeadlines(String subscription) {
        synchronized (broker) {
            broker.backlog(subscription).expire(Long.MAX_VALUE);
        }
    }

    /** The messages that all topics have taken. */
    public long published() {
        synchronized (broker) {
            return broker.published;
        }
    }

    /** The messages that are waiting or outstanding. */
    public int unacknowledged(String subscription) {
        synchronized (broker) {
            return broker.backlog(subscription).unacknowledged();
        }
    }

    /** The messages that are delivered, unacknowledged and within their deadline. */
    public int outstanding(String subscription) {
        synchronized (broker) {
            return broker.backlog(subscription).outstanding();
        }
    }

    /** The deliveries so far, repeated ones included. */
    public long delivered(String subscription) {
        synchronized (broker) {
            return broker.backlog(subscription).delivered;
        }
    }
}
