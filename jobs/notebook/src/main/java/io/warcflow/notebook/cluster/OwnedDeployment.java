package io.warcflow.notebook.cluster;

import com.fasterxml.jackson.jr.ob.JSON;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** One FlinkDeployment from its creation to its deletion. A random label tells it from any other of its name. */
final class OwnedDeployment {
    private static final String OWNER = "app.kubernetes.io/instance";
    private static final ResourceDefinitionContext TYPE = new ResourceDefinitionContext.Builder()
            .withGroup("flink.apache.org")
            .withVersion("v1beta1")
            .withKind("FlinkDeployment")
            .withPlural("flinkdeployments")
            .withNamespaced(true)
            .build();

    private final NonNamespaceOperation<
                    GenericKubernetesResource, GenericKubernetesResourceList, Resource<GenericKubernetesResource>>
            deployments;
    private final String namespace;
    private final String owner = UUID.randomUUID().toString();
    private final String name = "warcflow-notebook-" + owner.substring(0, 8);
    private boolean mayExist;

    OwnedDeployment(KubernetesClient client, String namespace) {
        this.deployments = client.genericKubernetesResources(TYPE).inNamespace(namespace);
        this.namespace = namespace;
    }

    String name() {
        return name;
    }

    synchronized void create(SessionManifest manifest) throws IOException {
        GenericKubernetesResource resource = manifest.resource(
                name,
                Map.of(
                        "app.kubernetes.io/name",
                        "warcflow",
                        "app.kubernetes.io/managed-by",
                        "warcflow-notebook",
                        OWNER,
                        owner));
        mayExist = true;
        try {
            uninterrupted(() -> deployments.resource(resource).create());
        } catch (KubernetesClientException e) {
            // After a timeout, or a conflict with our own first attempt, it may have been stored all the same.
            mayExist = e.getCode() / 100 != 4 || e.getCode() == 409;
            boolean noType = e.getCode() == 404
                    && (e.getStatus() == null
                            || e.getStatus().getDetails() == null
                            || !"namespaces".equals(e.getStatus().getDetails().getKind()));
            throw noType
                    ? new IOException(
                            "This Kubernetes cluster knows no FlinkDeployment: install the Flink Kubernetes operator.",
                            e)
                    : failure("create flinkdeployments", namespace, e);
        }
    }

    /** The operator's word for the JobManager, such as {@code READY}. Empty until the operator has seen it. */
    String state() throws IOException {
        GenericKubernetesResource resource;
        try {
            resource = deployments.withName(name).get();
        } catch (KubernetesClientException e) {
            throw failure("get flinkdeployments", namespace, e);
        }
        if (!isOurs(resource)) {
            throw new IOException("Someone deleted " + this + " while it started.");
        }
        String state = Objects.toString(resource.get("status", "jobManagerDeploymentStatus"), "");
        String error = Objects.toString(resource.get("status", "error"), "");
        if (!error.isEmpty() || state.equals("ERROR")) {
            throw new IOException("The Flink operator could not start " + this + ": " + sentence(message(error)));
        }
        return state;
    }

    /** Kubernetes then removes its pods and services. */
    synchronized void delete() throws IOException {
        if (!mayExist) {
            return;
        }
        mayExist = false;
        try {
            uninterrupted(() -> {
                if (isOurs(deployments.withName(name).get())) {
                    deployments.withName(name).delete();
                }
            });
        } catch (KubernetesClientException e) {
            throw new IOException(
                    failure("delete flinkdeployments", namespace, e).getMessage()
                            + " If the cluster is left, remove it with: kubectl delete flinkdeployment " + name
                            + " --namespace " + namespace,
                    e);
        }
    }

    @Override
    public String toString() {
        return namespace + "/" + name;
    }

    static IOException failure(String action, String namespace, KubernetesClientException e) {
        Throwable root = e;
        while (root.getCause() != null && e.getCode() <= 0) {
            root = root.getCause();
        }
        String reason = e.getStatus() != null && e.getStatus().getMessage() != null
                ? e.getStatus().getMessage()
                : root.toString();
        String what = action + " in the namespace " + namespace;
        return new IOException(
                switch (e.getCode()) {
                    case 401 -> "Kubernetes does not accept your credentials: log in again, as for kubectl.";
                    case 403 ->
                        "Kubernetes forbids you to " + what + ", which takes a Role and a quota that allow it: "
                                + sentence(reason);
                    default ->
                        (e.getCode() > 0 ? "Cannot " : "Cannot reach Kubernetes to ") + what + ": " + sentence(reason);
                },
                e);
    }

    private boolean isOurs(@Nullable GenericKubernetesResource resource) {
        return resource != null
                && owner.equals(resource.getMetadata().getLabels().get(OWNER));
    }

    /** The operator writes an exception as JSON, and the last of its causes says the most. */
    private static String message(String error) {
        try {
            Map<String, Object> exception = JSON.std.mapFrom(error);
            String message = Objects.toString(exception.get("message"), error);
            return exception.get("throwableList") instanceof List<?> causes
                            && !causes.isEmpty()
                            && causes.get(causes.size() - 1) instanceof Map<?, ?> root
                            && root.get("message") instanceof String cause
                            && !message.contains(cause)
                    ? message + " (" + cause + ")"
                    : message;
        } catch (IOException e) {
            return error.isEmpty() ? "its JobManager failed" : error;
        }
    }

    private static String sentence(String text) {
        String line = text.replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
        return line.length() > 600 ? line.substring(0, 600) + "…" : line.endsWith(".") ? line : line + ".";
    }

    /** A request that an interrupt abandons may still arrive, after we have looked for what to delete. */
    private static void uninterrupted(Runnable request) {
        try {
            CompletableFuture.runAsync(request, task -> new Thread(task, "kubernetes-request").start())
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
