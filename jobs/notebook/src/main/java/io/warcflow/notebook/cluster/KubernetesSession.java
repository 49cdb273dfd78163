package io.warcflow.notebook.cluster;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.jr.ob.JSON;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A session cluster that this process has asked the operator for, and the way to its REST API. */
final class KubernetesSession implements Cluster {
    private static final int REST_PORT = 8081;
    private static final Logger LOG = LoggerFactory.getLogger(KubernetesSession.class);

    private final KubernetesClient client;
    private final String namespace;
    private final OwnedDeployment deployment;
    /** Pods cost money until someone deletes them, and until the start has returned, nobody else knows of these. */
    private final Thread onExit = new Thread(this::closeOnExit, "kubernetes-cleanup");

    private volatile @Nullable PortForward forward;
    private volatile @Nullable URI address;
    private boolean closed;

    private KubernetesSession(KubernetesClient client, String namespace) {
        this.client = client;
        this.namespace = namespace;
        this.deployment = new OwnedDeployment(client, namespace);
    }

    static KubernetesSession start(
            Config config, @Nullable String ownApiHost, String namespace, SessionManifest manifest, Duration timeout)
            throws IOException, InterruptedException {
        KubernetesSession session = new KubernetesSession(
                new KubernetesClientBuilder()
                        .withConfig(config)
                        .withHttpClientFactory(new JdkHttpClientFactory())
                        .build(),
                namespace);
        try {
            Runtime.getRuntime().addShutdownHook(session.onExit);
            session.deployment.create(manifest);
            session.await(manifest.workers(), isInside(config.getMasterUrl(), ownApiHost), timeout);
            return session;
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            try {
                session.close();
            } catch (IOException left) {
                LOG.warn("{}", left.getMessage());
                e.addSuppressed(left);
            }
            // The client reports an interrupt as a failure of its own, and sets the flag again.
            if (Thread.interrupted() && !(e instanceof InterruptedException)) {
                InterruptedException interrupted =
                        new InterruptedException("Interrupted while " + session.deployment + " started.");
                interrupted.addSuppressed(e);
                throw interrupted;
            }
            throw e;
        }
    }

    /** A pod whose kubeconfig points at another cluster is outside that one. */
    static boolean isInside(String apiServer, @Nullable String ownApiHost) {
        String host = Objects.toString(URI.create(apiServer).getHost(), "").replaceAll("[\\[\\]]", "");
        return ownApiHost != null && (host.equals(ownApiHost) || host.matches("kubernetes\\.default(\\.svc(\\..+)?)?"));
    }

    static URI service(String name, String namespace) {
        return URI.create("http://" + name + "-rest." + namespace + ".svc:" + REST_PORT);
    }

    @Override
    public String kind() {
        return "kubernetes";
    }

    @Override
    public URI address() {
        return requireNonNull(address);
    }

    @Override
    public synchronized void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        PortForward open = forward;
        try (client;
                open) {
            deployment.delete();
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(onExit);
            } catch (IllegalStateException exiting) {
                // The hook has run, or will find this closed.
            }
        }
    }

    @Override
    public String toString() {
        return deployment.toString();
    }

    /** READY speaks of the JobManager alone, so the workers are counted through its REST API. */
    private void await(int workers, boolean inside, Duration timeout) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(timeout);
        HttpClient http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
        for (long pause = 20; ; pause = Math.min(2 * pause, 1000)) {
            String state = deployment.state();
            String obstacle;
            if (state.isEmpty()) {
                obstacle = "no Flink operator has taken it up; see whether one watches this namespace";
            } else if (!state.equals("READY")) {
                obstacle = "its JobManager was " + state + "; see kubectl get events --namespace " + namespace;
            } else {
                if (address == null) {
                    address = inside ? service(deployment.name(), namespace) : forwardPort();
                }
                int registered = registered(http);
                if (registered >= workers) {
                    return;
                }
                checkForwardAllowed();
                obstacle = registered >= 0
                        ? registered + " of " + workers + " workers had come; see kubectl get events --namespace "
                                + namespace
                        : "its REST API did not answer" + (inside ? " at " + address : " through a forwarded port");
            }
            if (Instant.now().isAfter(deadline)) {
                throw new IOException(
                        "Gave up on " + deployment + " after " + timeout.toSeconds() + " s: " + obstacle + ".");
            }
            Thread.sleep(pause);
        }
    }

    private URI forwardPort() throws IOException {
        try {
            Pod jobManager = client
                    .pods()
                    .inNamespace(namespace)
                    .withLabels(Map.of("app", deployment.name(), "component", "jobmanager"))
                    .list()
                    .getItems()
                    .stream()
                    .filter(pod -> !pod.isMarkedForDeletion())
                    .findFirst()
                    .orElseThrow(() -> new IOException("The JobManager of " + deployment + " has no pod."));
            PortForward opened =
                    PortForward.open(client, namespace, jobManager.getMetadata().getName(), REST_PORT);
            forward = opened;
            return opened.address();
        } catch (KubernetesClientException e) {
            throw OwnedDeployment.failure("list pods", namespace, e);
        }
    }

    private void checkForwardAllowed() throws IOException {
        PortForward open = forward;
        if (open != null && open.forbidden()) {
            throw new IOException("Kubernetes forbids you to forward a port in the namespace " + namespace
                    + ", which takes a Role that allows get and create on pods/portforward.");
        }
    }

    /** Negative while the REST API does not answer. */
    private int registered(HttpClient http) throws InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(address().resolve("/overview"))
                .timeout(Duration.ofSeconds(5))
                .build();
        try {
            String overview =
                    http.send(request, HttpResponse.BodyHandlers.ofString()).body();
            return JSON.std.mapFrom(overview).get("taskmanagers") instanceof Integer count ? count : -1;
        } catch (IOException e) {
            LOG.debug("No overview from {}", deployment, e);
            return -1;
        }
    }

    private void closeOnExit() {
        try {
            close();
        } catch (IOException e) {
            LOG.warn("{}", e.getMessage());
        }
    }
}
