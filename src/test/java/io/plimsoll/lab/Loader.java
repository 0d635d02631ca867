package io.plimsoll.lab;

import static io.plimsoll.lab.Child.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Puts objects of any kind into the real API server, with their status, and takes them all out again. */
public record Loader(Http admin) {
    /** Controllers come before what they make, so that none is made again. */
    private static final List<String> COLLECTIONS = List.of(
            "Deployment /apis/apps/v1/namespaces/default/deployments",
            "ReplicaSet /apis/apps/v1/namespaces/default/replicasets",
            "StatefulSet /apis/apps/v1/namespaces/default/statefulsets",
            "DaemonSet /apis/apps/v1/namespaces/default/daemonsets",
            "Job /apis/batch/v1/namespaces/default/jobs",
            "Pod " + Api.PODS,
            "Node " + Api.NODES,
            "Service /api/v1/namespaces/default/services",
            "LimitRange /api/v1/namespaces/default/limitranges",
            "ResourceQuota /api/v1/namespaces/default/resourcequotas",
            "PersistentVolumeClaim /api/v1/namespaces/default/persistentvolumeclaims",
            "PersistentVolume /api/v1/persistentvolumes",
            "PodDisruptionBudget /apis/policy/v1/namespaces/default/poddisruptionbudgets",
            "StorageClass /apis/storage.k8s.io/v1/storageclasses",
            "CSINode /apis/storage.k8s.io/v1/csinodes",
            "RuntimeClass /apis/node.k8s.io/v1/runtimeclasses",
            "PriorityClass /apis/scheduling.k8s.io/v1/priorityclasses");

    public static String collectionOf(JsonNode object) {
        String kind = object.get("kind").asText() + " ";
        return COLLECTIONS.stream()
                .filter(entry -> entry.startsWith(kind))
                .findFirst()
                .orElseThrow()
                .substring(kind.length());
    }

    public static String pathOf(JsonNode object) {
        return collectionOf(object) + "/" + object.at("/metadata/name").asText();
    }

    /** Admission reads classes from a cache, so it may not know one that was made just before. */
    public void create(JsonNode object) {
        eventually()
                .untilAsserted(() ->
                        admin.post(collectionOf(object), object.toString()).ok());
        if (object.has("status")) {
            admin.send(
                            "PATCH",
                            pathOf(object) + "/status",
                            "application/merge-patch+json",
                            "{\"status\": " + object.get("status") + "}")
                    .ok();
        }
    }

    public List<JsonNode> pods() {
        return admin.get(Api.PODS).ok().get("items").valueStream().toList();
    }

    public void clear() {
        for (String entry : COLLECTIONS) {
            String keepingBuiltIn =
                    "&fieldSelector=metadata.name!=system-node-critical,metadata.name!=system-cluster-critical";
            admin.send(
                            "DELETE",
                            entry.substring(entry.indexOf(' ') + 1)
                                    + "?gracePeriodSeconds=0&propagationPolicy=Background" + keepingBuiltIn,
                            "application/json",
                            "")
                    .ok();
        }
    }
}
