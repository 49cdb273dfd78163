package io.warcflow.testing;

import com.google.pubsub.v1.PublisherGrpc;
import com.google.pubsub.v1.SubscriberGrpc;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCalls;
import io.warcflow.testing.PubSubServer.Call;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.EnumMap;
import java.util.Map;

/** A {@link PubSubBroker} behind gRPC, with the failures that a test asks for. */
final class PubSubService {
    /** With {@code takesEffect}, the call is carried out and only its answer is lost. */
    record Fault(int calls, Status.Code code, boolean takesEffect) {}

    private interface Handler<Q, A> {
        A answer(Q request) throws InterruptedException;
    }

    private static final Fault NONE = new Fault(0, Status.Code.OK, true);

    final PubSubBroker broker = new PubSubBroker();
    private final Map<Call, Fault> faults = new EnumMap<>(Call.class);
    private final Map<Call, Long> calls = new EnumMap<>(Call.class);

    Server listen() throws IOException {
        var topics = ServerServiceDefinition.builder(PublisherGrpc.SERVICE_NAME);
        add(topics, PublisherGrpc.getCreateTopicMethod(), Call.CREATE, broker::createTopic);
        add(topics, PublisherGrpc.getGetTopicMethod(), Call.GET_TOPIC, request -> broker.topic(request.getTopic()));
        add(topics, PublisherGrpc.getPublishMethod(), Call.PUBLISH, broker::publish);
        var subscriptions = ServerServiceDefinition.builder(SubscriberGrpc.SERVICE_NAME);
        add(subscriptions, SubscriberGrpc.getCreateSubscriptionMethod(), Call.CREATE, broker::createSubscription);
        add(
                subscriptions,
                SubscriberGrpc.getGetSubscriptionMethod(),
                Call.GET_SUBSCRIPTION,
                request -> broker.backlog(request.getSubscription()).subscription);
        add(subscriptions, SubscriberGrpc.getPullMethod(), Call.PULL, broker::pull);
        add(subscriptions, SubscriberGrpc.getAcknowledgeMethod(), Call.ACKNOWLEDGE, broker::acknowledge);
        add(
                subscriptions,
                SubscriberGrpc.getModifyAckDeadlineMethod(),
                Call.MODIFY_ACK_DEADLINE,
                broker::modifyAckDeadline);
        return NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                // Above the broker's limit, so that it is the broker that refuses a large request.
                .maxInboundMessageSize(64 << 20)
                .addService(topics.build())
                .addService(subscriptions.build())
                .build()
                .start();
    }

    synchronized void inject(Call call, Fault fault) {
        faults.put(call, fault);
    }

    synchronized long calls(Call call) {
        return calls.getOrDefault(call, 0L);
    }

    private synchronized Fault begin(Call call) {
        calls.merge(call, 1L, Long::sum);
        Fault fault = faults.getOrDefault(call, NONE);
        if (fault.calls() == 0) {
            return NONE;
        }
        faults.put(call, new Fault(fault.calls() - 1, fault.code(), fault.takesEffect()));
        return fault;
    }

    private <Q, A> void add(
            ServerServiceDefinition.Builder service, MethodDescriptor<Q, A> method, Call call, Handler<Q, A> handler) {
        service.addMethod(method, ServerCalls.asyncUnaryCall((request, client) -> {
            try {
                Fault fault = begin(call);
                if (fault.takesEffect()) {
                    A answer = handler.answer(request);
                    if (fault.code() == Status.Code.OK) {
                        client.onNext(answer);
                        client.onCompleted();
                        return;
                    }
                }
                client.onError(fault.code()
                        .toStatus()
                        .withDescription("Failed on request.")
                        .asException());
            } catch (StatusRuntimeException e) {
                client.onError(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                client.onError(Status.UNAVAILABLE.asException());
            }
        }));
    }
}
