package io.warcflow.examples;

import com.google.pubsub.v1.PublisherGrpc;
import com.google.pubsub.v1.SubscriberGrpc;
import com.google.pubsub.v1.Subscription;
import com.google.pubsub.v1.Topic;
import io.grpc.Deadline;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.warcflow.pubsub.PubSubEndpoint;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Gives a Pub/Sub emulator, which always starts empty, a topic and its subscription. Creates nothing at Google. */
final class EmulatorSetup {
    private EmulatorSetup() {}

    static void createIfMissing(Map<String, String> variables, String topicName, String subscriptionName)
            throws IOException {
        if (variables.getOrDefault("PUBSUB_EMULATOR_HOST", "").isEmpty()) {
            return;
        }
        PubSubEndpoint emulator = PubSubEndpoint.fromEnvironment(variables);
        Topic topic = Topic.newBuilder().setName(emulator.topic(topicName)).build();
        Subscription subscription = Subscription.newBuilder()
                .setName(emulator.subscription(subscriptionName))
                .setTopic(topic.getName())
                .build();
        ManagedChannel channel = emulator.openChannel();
        try {
            Deadline deadline = Deadline.after(1, TimeUnit.MINUTES);
            var topics = PublisherGrpc.newBlockingStub(channel).withDeadline(deadline);
            var subscriptions = SubscriberGrpc.newBlockingStub(channel).withDeadline(deadline);
            create(topic.getName() + " at " + emulator, () -> topics.createTopic(topic));
            create(subscription.getName() + " at " + emulator, () -> subscriptions.createSubscription(subscription));
        } finally {
            channel.shutdownNow();
        }
    }

    private static void create(String what, Runnable call) throws IOException {
        try {
            call.run();
        } catch (StatusRuntimeException e) {
            if (e.getStatus().getCode() != Status.Code.ALREADY_EXISTS) {
                throw new IOException(
                        "Cannot create " + what + ": " + e.getStatus().getCode() + ".", e);
            }
        }
    }
}
