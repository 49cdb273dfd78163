package io.warcflow.notebook.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.CustomResourceDefinitionContext;
import io.fabric8.kubernetes.client.server.mock.KubernetesCrudDispatcher;
import io.fabric8.kubernetes.client.server.mock.KubernetesMockServer;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fabric8.mockwebserver.Context;
import io.fabric8.mockwebserver.MockWebServer;
import io.fabric8.mockwebserver.http.MockResponse;
import io.fabric8.mockwebserver.http.RecordedRequest;
import io.fabric8.mockwebserver.http.Response;
import io.fabric8.mockwebserver.http.WebSocket;
import io.fabric8.mockwebserver.http.WebSocketListener;
import io.warcflow.testing.Await;
import java.net.InetAddress;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;

/** fabric8's API server on loopback, with stand-ins for the operator and for the JobManager behind a forwarded port. */
final class MockKubernetes extends KubernetesCrudDispatcher implements AutoCloseable {
    static final String NAMESPACE = "research";

    private static final CustomResourceDefinitionContext TYPE = new CustomResourceDefinitionContext.Builder()
            .withGroup("flink.apache.org")
            .withVersion("v1beta1")
            .withKind("FlinkDeployment")
            .withPlural("flinkdeployments")
            .withScope("Namespaced")
            .build();

    /** By a pattern for the method and the path. */
    private final Map<String, MockResponse> refusals = new ConcurrentHashMap<>();
    /** The JobManager's count, for each request in turn. The last one stays. */
    final Deque<Integer> workers = new ConcurrentLinkedDeque<>(List.of(1));

    private final KubernetesMockServer server =
            new KubernetesMockServer(new Context(), new MockWebServer(), new HashMap<>(), this, false);
    private final KubernetesClient client;

    MockKubernetes() {
        super(List.of(TYPE));
        server.init(InetAddress.getLoopbackAddress(), 0);
        client = new KubernetesClientBuilder().withConfig(config()).build();
    }

    /** Takes nothing from this machine's kubeconfig or service account. */
    Config config() {
        return new ConfigBuilder(Config.empty())
                .withMasterUrl("http://127.0.0.1:" + server.getPort())
                .withOauthToken("dummy")
                .withHttp2Disable(true)
                .withRequestRetryBackoffLimit(0)
                .build();
    }

    NonNamespaceOperation<GenericKubernetesResource, GenericKubernetesResourceList, Resource<GenericKubernetesResource>>
            deployments() {
        return client.genericKubernetesResources(TYPE).inNamespace(NAMESPACE);
    }

    List<GenericKubernetesResource> all() {
        return deployments().list().getItems();
    }

    /** Waits for a deployment that has no status yet. */
    GenericKubernetesResource awaitNew() {
        Await.until("a new FlinkDeployment", () -> unseen().isPresent());
        return unseen().orElseThrow();
    }

    private Optional<GenericKubernetesResource> unseen() {
        return all().stream()
                .filter(one -> !one.getAdditionalProperties().containsKey("status"))
                .findFirst();
    }

    /** As the operator: gives the next new deployment a pod and a status. */
    void reconcile(Map<String, String> status) {
        GenericKubernetesResource deployment = awaitNew();
        String name = deployment.getMetadata().getName();
        client.pods()
                .inNamespace(NAMESPACE)
                .resource(new PodBuilder()
                        .withNewMetadata()
                        .withName(name + "-0")
                        .withLabels(Map.of("app", name, "component", "jobmanager"))
                        .endMetadata()
                        .build())
                .create();
        deployment.setAdditionalProperty("status", status);
        deployments().resource(deployment).update();
    }

    void refuse(String request, int code, String message) {
        refusals.put(
                request,
                new MockResponse()
                        .setResponseCode(code)
                        .setBody(new KubernetesSerialization()
                                .asJson(Map.of(
                                        "apiVersion", "v1", "kind", "Status", "code", code, "message", message))));
    }

    @Override
    public MockResponse dispatch(RecordedRequest request) {
        String path = request.getPath().replaceFirst("\\?.*", "");
        for (Map.Entry<String, MockResponse> refusal : refusals.entrySet()) {
            if ((request.getMethod() + " " + path).matches(refusal.getKey())) {
                return refusal.getValue();
            }
        }
        return request.getPath().endsWith("-0/portforward?ports=8081")
                ? new MockResponse()
                        .setHeader("Sec-WebSocket-Protocol", "v4.channel.k8s.io")
                        .withWebSocketUpgrade(new JobManager())
                : super.dispatch(request);
    }

    @Override
    public void close() {
        client.close();
        server.destroy();
    }

    /** Echoes all but a request for the overview. Channel 0 is for data and 1 for errors, and each starts with the port. */
    private final class JobManager extends WebSocketListener {
        @Override
        public void onOpen(WebSocket socket, Response response) {
            socket.send(new byte[] {0, (byte) 0x91, 0x1f});
            socket.send(new byte[] {1, (byte) 0x91, 0x1f});
        }

        @Override
        public void onMessage(WebSocket socket, byte[] request) {
            if (new String(request, UTF_8).startsWith("\0GET /overview ")) {
                String body = "{\"taskmanagers\":" + (workers.size() > 1 ? workers.remove() : workers.element()) + "}";
                socket.send(
                        ("\0HTTP/1.1 200 OK\r\nContent-Length: " + body.length() + "\r\n\r\n" + body).getBytes(UTF_8));
            } else {
                socket.send(request);
            }
        }
    }
}
