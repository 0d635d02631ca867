package io.plimsoll.lab;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;

/** Makes and changes objects in the real API server. Fields are given as the inside of a YAML flow mapping. */
public record Api(Http http) {
    public static final String NODES = "/api/v1/nodes";
    public static final String PODS = "/api/v1/namespaces/default/pods";
    public static final String LEASES = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases";
    public static final String READY = "conditions: [{type: Ready, status: 'True'}]";

    private static final String RBAC = "/apis/rbac.authorization.k8s.io/v1/";
    private static final DateTimeFormatter MICROS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'").withZone(ZoneOffset.UTC);

    public JsonNode create(String collection, String fields) {
        return http.post(collection, "---\n{" + fields + "}").ok();
    }

    public JsonNode patch(String path, String json) {
        return http.send("PATCH", path, "application/merge-patch+json", json.replace('\'', '"'))
                .ok();
    }

    public void delete(String path) {
        http.send("DELETE", path + "?gracePeriodSeconds=0", "application/json", "")
                .ok();
    }

    public void clear() {
        List.of(NODES, PODS, LEASES).forEach(this::delete);
    }

    public JsonNode readyNode(String name) {
        return node(name, "", "capacity: {cpu: 4, memory: 16Gi, pods: 110}, " + READY);
    }

    public JsonNode node(String name, String labels, String status) {
        return create(NODES, "metadata: {name: %s, labels: {%s}}, status: {%s}".formatted(name, labels, status));
    }

    public JsonNode pod(String name, String node, String requests) {
        String containers = "[{name: app, image: app, resources: {requests: {%s}}}]".formatted(requests);
        return create(
                PODS, "metadata: {name: %s}, spec: {nodeName: %s, containers: %s}".formatted(name, node, containers));
    }

    public void lease(String node, Instant renewed) {
        create(LEASES, "metadata: {name: %s}, spec: {renewTime: '%s'}".formatted(node, MICROS.format(renewed)));
    }

    public void renew(String node, Instant renewed) {
        patch(LEASES + "/" + node, "{'spec': {'renewTime': '%s'}}".formatted(MICROS.format(renewed)));
    }

    /** Makes a service account with no permissions, and returns its token. */
    public String serviceAccount(String name) {
        create("/api/v1/namespaces/default/serviceaccounts", "metadata: {name: %s}".formatted(name));
        return token("default", name);
    }

    public String token(String namespace, String serviceAccount) {
        String path = "/api/v1/namespaces/%s/serviceaccounts/%s/token".formatted(namespace, serviceAccount);
        return create(path, "spec: {}").at("/status/token").asText();
    }

    /** Returns the binding's path, to revoke it by. */
    public String grant(String serviceAccount, String verbs, String resources) {
        String rules = "[{apiGroups: ['*'], verbs: [%s], resources: [%s]}]".formatted(verbs, resources);
        JsonNode role = create(RBAC + "clusterroles", "metadata: {generateName: test-}, rules: " + rules);
        return bind(serviceAccount, role.at("/metadata/name").asText());
    }

    public String bind(String serviceAccount, String clusterRole) {
        JsonNode binding = create(RBAC + "clusterrolebindings", """
                metadata: {generateName: test-}, roleRef: {kind: ClusterRole, name: %s},
                subjects: [{kind: ServiceAccount, namespace: default, name: %s}]
                """.formatted(clusterRole, serviceAccount));
        return RBAC + "clusterrolebindings/" + binding.at("/metadata/name").asText();
    }
}
