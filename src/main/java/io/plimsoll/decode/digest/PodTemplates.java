package io.plimsoll.decode.digest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.plimsoll.model.workload.Digest;
import io.plimsoll.model.workload.ValueDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Digests the pod templates of one kind. */
final class PodTemplates {
    private static final Set<String> ADDED_ANNOTATIONS = Set.of("kubectl.kubernetes.io/restartedAt");
    private static final Set<String> ADDED_JOB_LABELS =
            Set.of("controller-uid", "job-name", "batch.kubernetes.io/controller-uid", "batch.kubernetes.io/job-name");

    private final String kind;
    private final ValueDigester digester;

    PodTemplates(String kind) {
        this.kind = kind;
        digester = new ValueDigester(
                switch (kind) {
                    case "StatefulSet" -> Comparison.SERIALIZED;
                    case "Rollout" -> Comparison.CUSTOM_RESOURCE;
                    default -> Comparison.SEMANTIC;
                });
    }

    static boolean areIn(String kind) {
        return switch (kind) {
            case "Deployment",
                    "StatefulSet",
                    "DaemonSet",
                    "ReplicaSet",
                    "ReplicationController",
                    "Job",
                    "CronJob",
                    "Rollout" -> true;
            default -> false;
        };
    }

    /** Missing if the object has no template with containers. */
    JsonNode templateOf(JsonNode object) {
        JsonNode owner = kind.equals("CronJob") ? object.path("spec").path("jobTemplate") : object;
        JsonNode template = owner.path("spec").path("template");
        return template.path("spec").path("containers").isEmpty() ? MissingNode.getInstance() : template;
    }

    List<ValueDigest> valuesOf(JsonNode template) {
        if (template.isMissingNode()) {
            return List.of();
        }
        JsonNode merged = Trees.changing(template, "spec", PodTemplates::withOneServiceAccountField);
        return digester.valuesOf("spec", Trees.empty().set("template", merged), "template");
    }

    /** The API server fills each of the two fields from the other, and serviceAccountName wins. */
    private static JsonNode withOneServiceAccountField(JsonNode spec) {
        if (!spec.has("serviceAccount")) {
            return spec;
        }
        JsonNode rest = Trees.without(spec, "serviceAccount"::equals);
        return spec.path("serviceAccountName").asText("").isEmpty()
                ? Trees.with(rest, "serviceAccountName", spec.path("serviceAccount"))
                : rest;
    }

    /** Without what a restart or the API server has added, and a manifest need not repeat. Unset if there is none. */
    Digest withoutAdditions(JsonNode live, JsonNode lastApplied) {
        Set<String> labels = kind.equals("Job") ? ADDED_JOB_LABELS : Set.of();
        JsonNode rest =
                without(without(live, "labels", labels, lastApplied), "annotations", ADDED_ANNOTATIONS, lastApplied);
        return rest.equals(live) ? Digest.UNSET : ValueDigester.asStored(valuesOf(rest));
    }

    private static JsonNode without(JsonNode live, String map, Set<String> keys, JsonNode lastApplied) {
        if (keys.stream().noneMatch(live.path("metadata").path(map)::has)) {
            return live;
        }
        Predicate<String> isAdded = key ->
                keys.contains(key) && !lastApplied.path("metadata").path(map).has(key);
        return Trees.changing(
                live,
                "metadata",
                metadata -> Trees.changing(metadata, map, entries -> Trees.without(entries, isAdded)));
    }

    static boolean clearsMetadata(JsonNode template) {
        JsonNode metadata = template.path("metadata");
        JsonNode annotations = metadata.path("annotations");
        return metadata.isNull()
                || metadata.path("labels").isNull()
                || annotations.isNull()
                || ADDED_ANNOTATIONS.stream().anyMatch(annotations::has);
    }

    /** Whether merging {@code applied} into {@code live} changes nothing. */
    static boolean contains(List<ValueDigest> live, List<ValueDigest> applied) {
        Map<Digest, Digest> stored = new HashMap<>();
        live.forEach(value -> stored.put(value.path(), value.value()));
        return applied.stream().allMatch(value -> switch (value.compared()) {
            case ALWAYS -> value.value().equals(stored.getOrDefault(value.path(), Digest.UNSET));
            case IF_STORED -> value.value().equals(stored.getOrDefault(value.path(), value.value()));
            case NEVER -> true;
        });
    }
}
