package io.plimsoll.placement;

import static io.plimsoll.lab.Child.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.lab.Api;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.Decision;
import io.plimsoll.lab.KubeScheduler;
import io.plimsoll.lab.Loader;
import io.plimsoll.lab.Scenario;
import io.plimsoll.lab.Service;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Asks the service about workloads, and then applies them under the real controllers and the real scheduler. */
class AgreesWithControllersIT {
    private static final String WEB = """
            manifests:
              - kind: Deployment
                metadata: {name: web}
                spec:
                  %s
                  selector: {matchLabels: *web}
                  template:
                    metadata: {labels: *web, annotations: {version: %s}}
                    spec: {containers: *one-cpu, terminationGracePeriodSeconds: 0}
            """;

    private static ControlPlane plane;
    private static Loader loader;
    private final List<AutoCloseable> running = new ArrayList<>();
    private Service service;

    @BeforeAll
    static void start() {
        plane = ControlPlane.start();
        // The controllers would make Plimsoll's own pods.
        plane.kubectl("scale", "-n", "plimsoll", "deployment/plimsoll", "--replicas=0");
        loader = new Loader(plane.admin());
    }

    @AfterAll
    static void stop() {
        if (plane != null) {
            plane.close();
        }
    }

    @AfterEach
    void clear() throws Exception {
        for (AutoCloseable process : running) {
            process.close();
        }
        // The Job controller's finalizer would keep its pods.
        loader.pods()
                .forEach(pod -> plane.api()
                        .patch(
                                Api.PODS + "/" + pod.at("/metadata/name").asText(),
                                "{'metadata': {'finalizers': null}}"));
        loader.clear();
    }

    private void run(Scenario scenario) {
        scenario.list("objects").forEach(loader::create);
        running.add(plane.controllers(
                "deployment",
                "replicaset",
                "statefulset",
                "daemonset",
                "job",
                "persistentvolume-binder",
                "ephemeral-volume",
                "resourcequota"));
        running.add(new KubeScheduler(plane, scenario.schedulerConfig(plane.adminKubeconfig())));
        eventually()
                .until(() -> plane.admin().get("/api/v1/persistentvolumeclaims").ok().findValuesAsText("phase").stream()
                        .allMatch("Bound"::equals));
        service = Service.deployedOn(plane);
        running.add(service);
    }

    @ParameterizedTest
    @ValueSource(strings = {"replicas", "daemons", "stateful"})
    void replicasEndUpWhereWeSaid(String name) {
        Scenario scenario = Scenario.named(name);
        run(scenario);
        assertThat(scenario.list("manifests")).isNotEmpty();
        for (JsonNode manifest : scenario.list("manifests")) {
            JsonNode ours = ask(manifest);
            loader.create(manifest);

            eventually()
                    .untilAsserted(() -> assertThat(settledPodsOf(manifest))
                            .hasSize(ours.get("replicas").asInt()));
            eventually().untilAsserted(() -> assertAgrees(ours, settledPodsOf(manifest)));
            awaitSeen();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3 | {maxSurge: 1, maxUnavailable: 0}     | true  | true
            4 | {maxSurge: 1, maxUnavailable: 0}     | false | false
            3 | {maxSurge: 100%, maxUnavailable: 0}  | false | true
            4 | {}                                   | false | true
            """)
    void aRollingUpdateGoesAsWeSaid(int replicas, String rolling, boolean surgeFits, boolean completes) {
        run(Scenario.of("objects: [*a1]"));
        JsonNode first = Scenario.of(WEB.formatted("replicas: " + replicas, "old"))
                .list("manifests")
                .get(0);
        loader.create(first);
        eventually().until(() -> settledPodsOf(first).size() == replicas && readyReplicas(first) == replicas);
        awaitSeen();
        JsonNode update = Scenario.of(WEB.formatted("strategy: {rollingUpdate: " + rolling + "}", "new"))
                .list("manifests")
                .get(0);

        JsonNode ours = ask(update);
        plane.admin()
                .send("PATCH", Loader.pathOf(update), "application/merge-patch+json", update.toString())
                .ok();

        assertThat(ours.get("replicas").asInt()).isEqualTo(replicas);
        assertThat(ours.get("fits").asBoolean()).isTrue();
        assertThat(ours.at("/rollout/surgeFits").asBoolean()).isEqualTo(surgeFits);
        assertThat(ours.at("/rollout/completes").asBoolean()).isEqualTo(completes);
        if (completes) {
            eventually()
                    .untilAsserted(() -> assertThat(settledPodsOf(update))
                            .hasSize(replicas)
                            .allMatch(pod -> pod.at("/spec/nodeName").isTextual()
                                    && pod.at("/metadata/annotations/version")
                                            .asText()
                                            .equals("new")));
        } else {
            eventually()
                    .untilAsserted(() -> assertThat(messages(settledPodsOf(update)))
                            .singleElement()
                            .matches(message ->
                                    ours.at("/rollout/message").asText().endsWith(message)));
            assertThat(settledPodsOf(update)).hasSize(replicas + 1);
        }
    }

    @Test
    void aQuotaStopsTheReplicaThatWeSaid() {
        run(
                Scenario.of(
                        "objects: [*b1, {kind: ResourceQuota, metadata: {name: team}, spec: {hard: {requests.cpu: 3, pods: 9}}}]"));
        eventually()
                .until(() -> plane.admin()
                        .get("/api/v1/namespaces/default/resourcequotas/team")
                        .ok()
                        .at("/status/used")
                        .isObject());
        JsonNode manifest = Scenario.of(WEB.formatted("replicas: 5", "one"))
                .list("manifests")
                .get(0);

        JsonNode ours = ask(manifest);
        loader.create(manifest);

        eventually().untilAsserted(() -> {
            assertThat(settledPodsOf(manifest)).hasSize(ours.get("placed").asInt());
            assertThat(plane.admin()
                            .get("/api/v1/namespaces/default/events")
                            .ok()
                            .findValuesAsText("message"))
                    .anyMatch(message -> message.endsWith(ours.get("message").asText()));
        });
        awaitSeen();
        eventually()
                .untilAsserted(() -> assertThat(ask(manifest).get("placed"))
                        .as("its own pods give way")
                        .isEqualTo(ours.get("placed")));
    }

    private JsonNode ask(JsonNode manifest) {
        return service.post("/placements", manifest.toString()).at("/workloads/0");
    }

    private static void assertAgrees(JsonNode ours, List<JsonNode> pods) {
        Map<String, Long> byNode = pods.stream()
                .filter(pod -> pod.at("/spec/nodeName").isTextual())
                .collect(Collectors.groupingBy(pod -> pod.at("/spec/nodeName").asText(), Collectors.counting()));
        Map<String, Long> said = ours.get("placements")
                .valueStream()
                .collect(Collectors.toMap(
                        each -> each.get("node").asText(),
                        each -> each.get("replicas").asLong()));
        assertThat(said).as(ours.get("name").asText()).isEqualTo(byNode);
        assertThat(ours.has("message") ? Set.of(ours.get("message").asText()) : Set.<String>of())
                .isEqualTo(messages(pods));
    }

    private static Set<String> messages(List<JsonNode> pods) {
        return pods.stream()
                .filter(pod -> !pod.at("/spec/nodeName").isTextual())
                .map(pod -> Decision.firstSentence(
                        pod.at("/status/conditions/0/message").asText()))
                .collect(Collectors.toSet());
    }

    /** Those that the scheduler has decided on. As there is no kubelet, this also makes the bound ones ready. */
    private static List<JsonNode> settledPodsOf(JsonNode manifest) {
        List<JsonNode> pods = loader.pods().stream()
                .filter(pod -> pod.at("/metadata/name")
                        .asText()
                        .startsWith(manifest.at("/metadata/name").asText()))
                .filter(pod -> pod.at("/status/conditions").isArray())
                .toList();
        pods.stream()
                .filter(pod -> pod.at("/spec/nodeName").isTextual()
                        && pod.at("/status/phase").asText().equals("Pending"))
                .forEach(pod -> plane.admin()
                        .send(
                                "PATCH",
                                Api.PODS + "/" + pod.at("/metadata/name").asText() + "/status",
                                "application/merge-patch+json",
                                """
                        {"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}"""));
        return pods;
    }

    private static int readyReplicas(JsonNode manifest) {
        return plane.admin()
                .get(Loader.pathOf(manifest))
                .ok()
                .at("/status/availableReplicas")
                .asInt();
    }

    private void awaitSeen() {
        List<JsonNode> pods = loader.pods();
        long unbound = pods.stream()
                .filter(pod -> !pod.at("/spec/nodeName").isTextual())
                .count();
        eventually()
                .until(() -> service.get("/cluster").get("pods").asInt() == pods.size()
                        && service.get("/queue").get("items").size() == unbound);
    }
}
