package io.warcflow.testing;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.utility.MountableFile;

/** The same zip in a container, so that it is the same server with Docker as without. */
final class ElasticsearchContainer implements ElasticsearchServer.Host {
    private static final String SCRIPT = """
            cd /tmp && mkdir -p server && cd server
            [ -d elasticsearch-* ] || { jar xf /elasticsearch.zip && chmod +x elasticsearch-*/bin/*; }
            ES_JAVA_HOME="$JAVA_HOME" exec elasticsearch-*/bin/elasticsearch "$@"
            """;

    private final GenericContainer<?> container;

    private ElasticsearchContainer(GenericContainer<?> container) {
        this.container = container;
    }

    /** The port is fixed, on the machine's loopback, since Docker would choose another at each start. */
    static ElasticsearchServer.Host of(Path zip, Map<String, String> settings, int port) {
        List<String> words = new ArrayList<>(List.of("bash", "-c", SCRIPT, "elasticsearch", "-Ehttp.host=0.0.0.0"));
        settings.forEach((name, value) -> words.add("-E" + name + "=" + value));
        GenericContainer<?> container = new GenericContainer<>("eclipse-temurin:17-jdk");
        container
                .withCopyFileToContainer(MountableFile.forHostPath(zip, 0b110_100_100), "/elasticsearch.zip")
                .withEnv("ES_JAVA_OPTS", ElasticsearchServer.JVM_OPTIONS)
                .withCommand(words.toArray(String[]::new))
                .withExposedPorts(port)
                .withStartupTimeout(Await.DEFAULT_TIMEOUT)
                .withCreateContainerCmdModifier(create -> Objects.requireNonNull(
                                create.withUser("nobody").getHostConfig())
                        .withPortBindings(new PortBinding(
                                Ports.Binding.bindIpAndPort("127.0.0.1", port), ExposedPort.tcp(port))));
        return new ElasticsearchContainer(container);
    }

    @Override
    public void start(Callable<Boolean> ready) {
        if (container.getContainerId() == null) {
            container.start();
        } else {
            container
                    .getDockerClient()
                    .startContainerCmd(container.getContainerId())
                    .exec();
        }
        Await.until("Elasticsearch answers", ready);
    }

    @Override
    public void kill() {
        container.getDockerClient().killContainerCmd(container.getContainerId()).exec();
        Await.until("the container has stopped", () -> !container.isRunning());
    }

    @Override
    public void remove() {
        container.stop();
    }
}
