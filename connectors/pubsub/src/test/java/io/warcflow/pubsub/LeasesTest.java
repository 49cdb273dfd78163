package io.warcflow.pubsub;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LeasesTest implements Leases.Server {
    private record Request(String kind, List<String> ids) {}

    private final List<Request> requests = new ArrayList<>();
    private long now;
    private Status answer = Status.OK;
    private final Leases leases = new Leases(this, Duration.ofSeconds(10), () -> now);

    @Test
    void deadlinesAreExtendedUntilTheAcknowledgement() {
        leases.hold(Map.of("a", 7));
        assertThat(sentAt(0)).containsExactly(request("deadline 10", "a"));
        assertThat(sentAt(4999)).isEmpty();
        assertThat(sentAt(5000)).containsExactly(request("deadline 10", "a"));
        assertThat(leases.bytes()).isEqualTo(7);

        leases.acknowledge(List.of("a"));
        assertThat(sentAt(5001)).containsExactly(request("ack", "a"));
        assertThat(sentAt(60_000)).isEmpty();
        assertThat(leases.messages()).isZero();
        assertThat(leases.bytes()).isZero();
    }

    @Test
    void failedRequestsAreRetriedAfterAPauseAndTheMessageStaysOutstanding() {
        leases.hold(Map.of("a", 7));
        leases.acknowledge(List.of("a"));
        answer = Status.UNAVAILABLE;
        assertThat(sentAt(0)).hasSize(2);
        assertThat(sentAt(50)).isEmpty();
        assertThat(sentAt(100)).containsExactly(request("ack", "a"), request("deadline 10", "a"));
        assertThat(leases.unconfirmed()).containsExactly("a");
        assertThat(leases.messages()).isOne();

        answer = Status.OK;
        assertThat(sentAt(300)).containsExactly(request("ack", "a"));
        assertThat(leases.unconfirmed()).isEmpty();
    }

    @Test
    void anExpiredIdIsGivenUp() {
        leases.acknowledge(List.of("a"));
        answer = Status.INVALID_ARGUMENT;
        assertThat(sentAt(0)).hasSize(1);
        assertThat(sentAt(60_000)).isEmpty();
        assertThat(leases.unconfirmed()).isEmpty();
    }

    @Test
    void requestsStayBelowTheSizeLimit() {
        Map<String, Integer> pulled = IntStream.range(0, 3000).boxed().collect(toMap(i -> "x".repeat(900) + i, i -> 1));
        leases.acknowledge(List.copyOf(pulled.keySet()));
        List<Request> sent = sentAt(0);
        assertThat(sent).allMatch(request -> String.join("...", request.ids()).length() < 500_000);
        assertThat(sent.stream().mapToInt(request -> request.ids().size()).sum())
                .isEqualTo(3000);
    }

    @Test
    void onlyWhatNoCheckpointCoversIsGivenBack() {
        leases.hold(Map.of("a", 1, "b", 1));
        leases.acknowledge(List.of("a"));
        assertThat(leases.giveBack()).isDone();
        assertThat(requests).containsExactly(request("deadline 0", "b"));
        assertThat(sentAt(0)).containsExactly(request("ack", "a"));
    }

    @Override
    public CompletableFuture<?> acknowledge(List<String> ids) {
        return answer(new Request("ack", ids));
    }

    @Override
    public CompletableFuture<?> setDeadline(List<String> ids, int seconds) {
        return answer(new Request("deadline " + seconds, ids));
    }

    private CompletableFuture<?> answer(Request request) {
        requests.add(request);
        return answer.isOk()
                ? CompletableFuture.completedFuture(true)
                : CompletableFuture.failedFuture(answer.asException());
    }

    private List<Request> sentAt(long time) {
        requests.clear();
        now = time;
        leases.send();
        return List.copyOf(requests);
    }

    private static Request request(String kind, String id) {
        return new Request(kind, List.of(id));
    }
}
