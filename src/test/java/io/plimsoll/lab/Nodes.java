package io.plimsoll.lab;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;

/** Plays the kubelets' and other writers' part on nodes of the real API server, and reads back what is stored. */
public record Nodes(Api api) {

    public static final String RULES = "/apis/readiness.node.x-k8s.io/v1alpha1/nodereadinessrules";

    public void add(String zone, String... names) {
        for (String name : names) {
            api.node(
                    name,
                    "topology.kubernetes.io/zone: %s, name: %s".formatted(zone, name),
                    "capacity: {cpu: 4, memory: 16Gi, pods: 110}, " + Api.READY);
        }
    }

    public JsonNode stored(String name) {
        return api.http().get(Api.NODES + "/" + name).ok();
    }

    public void report(String name, String type, String status) {
        String patch = "{'status': {'conditions': [{'type': '%s', 'status': '%s'}]}}".formatted(type, status);
        api.http()
                .send(
                        "PATCH",
                        Api.NODES + "/" + name + "/status",
                        "application/strategic-merge-patch+json",
                        patch.replace('\'', '"'))
                .ok();
    }

    /** Each is key:Effect. They replace all others. */
    public void taint(String name, String... taints) {
        List<String> objects = Stream.of(taints)
                .map(taint -> "{'key': '%s', 'effect': '%s'}".formatted((Object[]) taint.split(":")))
                .toList();
        api.patch(Api.NODES + "/" + name, "{'spec': {'taints': " + objects + "}}");
    }

    public List<String> taintKeys(String name) {
        return stored(name).at("/spec/taints").findValuesAsText("key");
    }

    public List<String> taintedWith(String key) {
        return api.http()
                .get(Api.NODES)
                .ok()
                .get("items")
                .valueStream()
                .filter(node -> node.at("/spec/taints").findValuesAsText("key").contains(key))
                .map(node -> node.at("/metadata/name").asText())
                .toList();
    }

    /** A missing node if there is none. */
    public JsonNode condition(String name, String type) {
        return stored(name)
                .at("/status/conditions")
                .valueStream()
                .filter(condition -> condition.get("type").asText().equals(type))
                .findFirst()
                .orElse(Http.JSON.missingNode());
    }

    public List<String> versions() {
        return api.http().get(Api.NODES).ok().get("items").findValuesAsText("resourceVersion");
    }

    public List<String> eventReasons(String name) {
        return api.http()
                .get("/api/v1/events?fieldSelector=involvedObject.uid="
                        + stored(name).at("/metadata/uid").asText())
                .ok()
                .get("items")
                .findValuesAsText("reason");
    }

    /** Just enough of a definition to store such objects. */
    public void defineReadinessRules() {
        api.create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", """
                metadata: {name: nodereadinessrules.readiness.node.x-k8s.io},
                spec: {group: readiness.node.x-k8s.io, scope: Cluster, names: {kind: NodeReadinessRule, plural: nodereadinessrules},
                  versions: [{name: v1alpha1, served: true, storage: true,
                    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}
                """);
        Child.eventually().until(() -> api.http().get(RULES).status() == 200);
    }

    public void rule(String name, String spec) {
        api.create(
                RULES,
                "apiVersion: readiness.node.x-k8s.io/v1alpha1, kind: NodeReadinessRule, metadata: {name: %s}, spec: {%s}"
                        .formatted(name, spec));
    }
}
