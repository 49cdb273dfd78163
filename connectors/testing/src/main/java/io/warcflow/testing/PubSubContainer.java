package io.warcflow.testing;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.util.Objects;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** Google's Pub/Sub emulator, which comes only in a container. */
final class PubSubContainer {
    private static final int PORT = 8085;

    private PubSubContainer() {}

    static PubSubEmulator start() {
        GenericContainer<?> container = new GenericContainer<>("google/cloud-sdk:emulators");
        container
                .withCommand("gcloud", "beta", "emulators", "pubsub", "start", "--host-port=0.0.0.0:" + PORT)
                .withEnv("CLOUDSDK_CORE_PROJECT", PubSubEmulator.PROJECT)
                .withEnv("CLOUDSDK_CORE_CHECK_GCE_METADATA", "false")
                .withExposedPorts(PORT)
                .withCreateContainerCmdModifier(create -> Objects.requireNonNull(create.getHostConfig())
                        .withPortBindings(new PortBinding(Ports.Binding.bindIp("127.0.0.1"), ExposedPort.tcp(PORT))))
                .waitingFor(Wait.forLogMessage(".*Server started.*", 1))
                .start();
        return new PubSubEmulator(container.getMappedPort(PORT), container::stop);
    }
}
