package io.warcflow.testing;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.nio.file.Path;
import java.util.Objects;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.utility.MountableFile;

/** S3Proxy's jar in a container, so that it is the same server with Docker as without. */
final class S3Container {
    static final int PORT = 8080;

    private S3Container() {}

    static boolean isPossible() {
        return DockerClientFactory.instance().isDockerAvailable();
    }

    static S3Server start(Path jar, Path settings) {
        GenericContainer<?> container = new GenericContainer<>("eclipse-temurin:17-jre");
        container
                .withCopyFileToContainer(MountableFile.forHostPath(jar), "/s3proxy.jar")
                .withCopyFileToContainer(MountableFile.forHostPath(settings), "/s3proxy.properties")
                .withCommand("java", "-jar", "/s3proxy.jar", "--properties", "/s3proxy.properties")
                .withExposedPorts(PORT)
                .withCreateContainerCmdModifier(create -> Objects.requireNonNull(create.getHostConfig())
                        .withPortBindings(new PortBinding(Ports.Binding.bindIp("127.0.0.1"), ExposedPort.tcp(PORT))))
                .waitingFor(Wait.forLogMessage(".*" + S3Server.LISTENING + ".*", 1))
                .start();
        return new S3Server(container.getMappedPort(PORT), container::stop);
    }
}
