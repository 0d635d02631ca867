package io.plimsoll.analysis.diagnosis;

import static io.plimsoll.lab.Child.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.lab.Api;
import io.plimsoll.lab.Child;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.Loader;
import io.plimsoll.lab.Recorded;
import io.plimsoll.lab.Service;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Diagnoses pods recorded from a real kubelet, both from a snapshot file and through a real API server. */
class DiagnosisIT {

    private static final String EVENTS = "/api/v1/namespaces/default/events";
    private static final String POD = "/namespaces/default/pods/";

    /** The recorded pods have this text in their environment, commands, hooks and probes. */
    private static final String SECRET = "hunter2";

    static Stream<Named<JsonNode>> recordings() {
        return Recorded.named("pods");
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void theRootCauseIsNamedFromAFileAndAlikeFromTheApiServer(JsonNode recorded) {
        Map<String, String> expected = new TreeMap<>();
        recorded.get("rootCauses").forEachEntry((pod, code) -> expected.put(pod, code.asText("")));
        Path file = Child.write(
                Child.folder("snapshot").resolve("pods.json"),
                "{\"kind\": \"List\", \"items\": " + recorded.get("items") + "}");
        try (Service service = Service.launch("PLIMSOLL_SNAPSHOT=" + file).ready()) {
            assertRootCauses(service, expected);
        }

        // The API server does not accept a deletionTimestamp in the past. The next test covers StuckTerminating.
        expected.values().removeIf("StuckTerminating"::equals);
        try (ControlPlane plane = replay(recorded, expected.keySet());
                Service service = Service.deployedOn(plane)) {
            assertRootCauses(service, expected);
            assertThat(service.get("/nodes/node-1/events").findValuesAsText("reason"))
                    .contains("Starting");
        }
    }

    @Test
    void aPodIsStuckOnlyAMinuteAfterItsDeadline() {
        try (ControlPlane plane = ControlPlane.start();
                Service service = Service.deployedOn(plane)) {
            Api api = plane.api();
            api.readyNode("well");
            api.node("dead", "", "conditions: [{type: Ready, status: Unknown}]");
            api.pod("held", "well", "");
            api.patch(Api.PODS + "/held", "{'metadata': {'finalizers': ['example.test/cleanup']}}");
            api.pod("orphan", "dead", "");
            api.delete(Api.PODS + "/held");
            plane.admin()
                    .send("DELETE", Api.PODS + "/orphan?gracePeriodSeconds=1", "application/json", "")
                    .ok();
            eventually()
                    .until(() ->
                            service.get("/pods").findValuesAsText("terminating").equals(List.of("true", "true")));
            assertThat(service.get(POD + "held").get("problems")).isEmpty();

            eventually()
                    .until(() -> service.get("/pods?problem=StuckTerminating")
                                    .get("items")
                                    .size()
                            == 2);

            assertThat(service.get(POD + "held").at("/problems/0/message").asText())
                    .contains("example.test/cleanup");
            assertThat(service.get(POD + "orphan").get("problems").findValuesAsText("code"))
                    .containsExactly("StuckTerminating", "NodeNotReady");
        }
    }

    @Test
    void theEventsOfManyNamespacesAreReadInOneList() {
        int namespaces = 101;
        try (ControlPlane plane = ControlPlane.start()) {
            Api api = plane.api();
            api.readyNode("well");
            for (int team = 0; team < namespaces; team++) {
                String path = "/api/v1/namespaces/team-" + team;
                api.create("/api/v1/namespaces", "metadata: {name: team-%d}".formatted(team));
                api.create(
                        path + "/pods",
                        "metadata: {name: p}, spec: {nodeName: well, containers: [{name: c, image: i}]}");
                api.create(
                        path + "/events",
                        "metadata: {name: e}, type: Warning, reason: FailedCreatePodSandBox, message: no address, involvedObject: {kind: Pod, name: p, namespace: team-%d}"
                                .formatted(team));
            }
            try (Service service = Service.deployedOn(plane)) {
                assertThat(service.get("/pods?problem=StartFailed").get("items"))
                        .hasSize(namespaces);
                assertThat(plane.admin().get("/metrics").text().lines())
                        .anyMatch(line -> listsEvents(line, "cluster"))
                        .noneMatch(line -> listsEvents(line, "namespace"));
            }
        }
    }

    private static boolean listsEvents(String metric, String scope) {
        return metric.startsWith("apiserver_request_total")
                && Stream.of("resource=\"events\"", "verb=\"LIST\"", "scope=\"" + scope + "\"")
                        .allMatch(metric::contains);
    }

    @Test
    void withoutItsOwnEventsAKillIsUncertain() {
        String pod = "killed-by-liveness-probe";
        JsonNode recorded = Recorded.cases("pods").findFirst().orElseThrow();
        try (ControlPlane plane = replay(recorded, Set.of(pod))) {
            String token = plane.api().serviceAccount("no-events");
            plane.api().grant("no-events", "list, watch", "nodes, pods");
            try (Service service =
                    Service.on(ControlPlane.kubeconfig(plane.port(), token)).ready()) {
                assertThat(service.get(POD + pod).at("/problems/0/message").asText())
                        .contains("uncertain", "403", "liveness probe");
                assertThat(service.get("/nodes/node-1/events")
                                .get("unavailable")
                                .asText())
                        .contains("forbidden");
            }

            plane.api().delete(Api.PODS + "/" + pod);
            objects(recorded, "Pod")
                    .filter(object -> nameOf(object).equals(pod))
                    .forEach(new Loader(plane.admin())::create);
            try (Service service = Service.deployedOn(plane)) {
                assertThat(service.get(POD + pod).at("/problems/0/message").asText())
                        .contains("uncertain", "expired");
            }
        }
    }

    @Test
    void aPendingPodGetsThePlacementsExplanation() {
        try (ControlPlane plane = ControlPlane.start();
                Service service = Service.deployedOn(plane)) {
            plane.api().readyNode("small");
            plane.api().pod("fits", "''", "cpu: 1");
            plane.api().pod("huge", "''", "cpu: 5");
            plane.api()
                    .create(
                            Api.PODS,
                            "metadata: {name: gated}, spec: {schedulingGates: [{name: x.test/go}], containers: [{name: c, image: c}]}");

            eventually()
                    .untilAsserted(() -> assertRootCauses(
                            service, Map.of("fits", "", "huge", "Unschedulable", "gated", "SchedulingGated")));
            assertThat(service.get(POD + "huge").at("/problems/0/message"))
                    .isEqualTo(service.get(POD + "huge/placement").get("message"));
        }
    }

    private static void assertRootCauses(Service service, Map<String, String> expected) {
        Map<String, String> listed = service.get("/pods")
                .get("items")
                .valueStream()
                .collect(Collectors.toMap(
                        row -> row.get("name").asText(),
                        row -> row.at("/problemCodes/0").asText()));
        assertThat(listed).isEqualTo(expected);
        expected.forEach((pod, code) -> {
            JsonNode detail = service.get(POD + pod);
            assertThat(detail.at("/problems/0/code").asText()).as(pod).isEqualTo(code);
            assertThat(detail.toString()).doesNotContain(SECRET);
            assertThat(detail.get("problems"))
                    .allMatch(problem -> !problem.get("evidence").isEmpty()
                            && !problem.get("fix").asText().isEmpty());
        });
    }

    /** The API server gives each pod a new uid, so its Events are rewritten to refer to that uid. */
    private static ControlPlane replay(JsonNode old, Set<String> pods) {
        JsonNode recorded = movedToThePresent(old);
        ControlPlane plane = ControlPlane.start();
        Loader loader = new Loader(plane.admin());
        objects(recorded, "Node").forEach(loader::create);
        objects(recorded, "Pod").filter(pod -> pods.contains(nameOf(pod))).forEach(loader::create);
        Map<String, JsonNode> uids =
                loader.pods().stream().collect(Collectors.toMap(DiagnosisIT::nameOf, pod -> pod.at("/metadata/uid")));
        objects(recorded, "Event").forEach(event -> {
            ObjectNode subject = event.withObject("/involvedObject");
            subject.set("uid", uids.getOrDefault(subject.get("name").asText(), subject.get("uid")));
            plane.admin().post(EVENTS, event.toString()).ok();
        });
        return plane;
    }

    /** Shifts all times, because an old restart is no longer reported as a problem. */
    private static JsonNode movedToThePresent(JsonNode recorded) {
        Matcher times =
                Pattern.compile("2\\d{3}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ").matcher(recorded.toString());
        Instant newest = times.results()
                .map(time -> Instant.parse(time.group()))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        long age = Duration.between(newest, Instant.now()).toSeconds();
        return Http.parse(times.replaceAll(
                time -> Instant.parse(time.group()).plusSeconds(age).toString()));
    }

    private static Stream<JsonNode> objects(JsonNode recorded, String kind) {
        return recorded.get("items")
                .valueStream()
                .filter(object -> object.get("kind").asText().equals(kind))
                .map(object -> {
                    JsonNode copy = object.deepCopy();
                    copy.withObject("/metadata").remove(List.of("resourceVersion", "uid"));
                    return copy;
                });
    }

    private static String nameOf(JsonNode object) {
        return object.at("/metadata/name").asText();
    }
}
