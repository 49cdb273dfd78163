package io.warcflow.notebook.cluster;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The FlinkDeployment of a notebook: {@code k8s/base/deployment.yaml}, which the build copies here, with changes. */
final class SessionManifest {
    static final String SECRET = "/podTemplate/spec/containers/0/envFrom/0/secretRef";

    private static final KubernetesSerialization YAML = new KubernetesSerialization();

    private final ObjectNode document;

    private SessionManifest(ObjectNode document) {
        this.document = document;
    }

    static SessionManifest standard() {
        try (InputStream base = requireNonNull(SessionManifest.class.getResourceAsStream("deployment.yaml"))) {
            return new SessionManifest(YAML.unmarshal(base, ObjectNode.class))
                    // In native mode, workers would come and go with each look, and their number would have no bound.
                    .with("/mode", "standalone")
                    .with("/taskManager/replicas", 1)
                    // Batch jobs and SQL sort and join in managed memory.
                    .with("/taskManager/resource/memory", "5g")
                    .with("/flinkConfiguration/taskmanager.memory.managed.size", "1g")
                    .with("/flinkConfiguration/web.cancel.enable", "true")
                    // Flink's REST API runs anyone's code, whatever the operator's own default for the service is.
                    .with("/flinkConfiguration/kubernetes.rest-service.exposed.type", "ClusterIP")
                    .with(SECRET + "/optional", true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sets the field of the spec that a JSON Pointer names. */
    SessionManifest with(String pointer, Object value) {
        JsonPointer field = JsonPointer.compile("/spec" + pointer);
        ObjectNode changed = document.deepCopy();
        changed.withObject(field.head())
                .set(field.last().getMatchingProperty(), YAML.convertValue(value, JsonNode.class));
        return new SessionManifest(changed);
    }

    int workers() {
        return document.at("/spec/taskManager/replicas").asInt();
    }

    GenericKubernetesResource resource(String name, Map<String, String> labels) {
        GenericKubernetesResource resource = YAML.convertValue(document, GenericKubernetesResource.class);
        resource.getMetadata().setName(name);
        resource.getMetadata().setLabels(labels);
        return resource;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SessionManifest that && document.equals(that.document);
    }

    @Override
    public int hashCode() {
        return document.hashCode();
    }
}
