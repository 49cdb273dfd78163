package io.warcflow.pubsub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warcflow.files.UsageException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PubSubEndpointTest {
    private final PubSubEndpoint endpoint = PubSubEndpoint.fromEnvironment(
            Map.of("PUBSUB_EMULATOR_HOST", "[::1]:8085", "GOOGLE_CLOUD_PROJECT", "shop"));

    @Test
    void emulatorIsUsedOnlyWhereTheEnvironmentNamesOne() {
        assertThat(endpoint).hasToString("the Pub/Sub emulator [::1]:8085");
        assertThat(PubSubEndpoint.fromEnvironment(Map.of("PUBSUB_EMULATOR_HOST", "")))
                .hasToString("Google Pub/Sub");
    }

    @Test
    void shortNameBelongsToTheProject() {
        assertThat(endpoint.topic("orders")).isEqualTo("projects/shop/topics/orders");
        assertThat(endpoint.subscription("projects/bank/subscriptions/all"))
                .isEqualTo("projects/bank/subscriptions/all");
        assertThatThrownBy(() -> PubSubEndpoint.emulator("localhost:1").topic("orders"))
                .hasMessageContainingAll("'orders'", "GOOGLE_CLOUD_PROJECT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "ab", "1st", "a b c", "google", "shop/orders", "projects/shop/subscriptions/orders"})
    void malformedTopicIsRefused(String name) {
        assertThatThrownBy(() -> endpoint.topic(name)).isInstanceOf(UsageException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost", "localhost:99999", "http://me:secret@localhost:8085"})
    void malformedAddressIsRefusedWithoutBeingQuoted(String address) {
        assertThatThrownBy(() -> PubSubEndpoint.emulator(address))
                .hasMessageContaining("HOST:PORT")
                .hasMessageNotContaining("secret");
    }
}
