package io.plimsoll.engine.devices;

import static io.plimsoll.lab.Child.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.lab.Api;
import io.plimsoll.lab.Child;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.Devices;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.Service;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A ReplicaSet with a ResourceClaimTemplate, against the real controllers and scheduler. */
class AgreesWithRealClaimsIT {
    private static final String DRA = "/apis/resource.k8s.io/v1";
    private static final String QUOTAS = "/api/v1/namespaces/default/resourcequotas";
    private static final String DEVICES = "gpu.deviceclass.resource.k8s.io/devices";
    private static final String REPLICA_SET = """
        ---
        {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: train}, spec: {replicas: 5, selector: {matchLabels: {app: train}},
          template: {metadata: {labels: {app: train}}, spec: {containers: [{name: c, image: i}], %s}}}}""".formatted(Devices.OWN_CLAIM);

    @Test
    @SuppressWarnings("try")
    void quotaAndDevicesStopTheReplicasWherePlimsollSays() {
        try (ControlPlane plane = ControlPlane.start();
                Child controllers = plane.controllers(
                        "replicaset-controller", "resourceclaim-controller", "resourcequota-controller");
                Child scheduler = plane.scheduler()) {
            List.of("a", "b").forEach(plane.api()::readyNode);
            Map.of(
                            Devices.CLASS,
                            "/deviceclasses",
                            Devices.slice("a", 4),
                            "/resourceslices",
                            Devices.slice("b", 3),
                            "/resourceslices",
                            Devices.template(Devices.asking("count: 2")),
                            "/namespaces/default/resourceclaimtemplates")
                    .forEach((object, path) ->
                            plane.admin().post(DRA + path, "---\n" + object).ok());
            plane.api().create(QUOTAS, "metadata: {name: q}, spec: {hard: {%s: 5}}".formatted(DEVICES));
            eventually()
                    .until(() -> plane.admin()
                            .get(QUOTAS + "/q")
                            .json()
                            .at("/status/used")
                            .has(DEVICES));

            try (Service service = Service.on(plane.shippedKubeconfig(), "PLIMSOLL_KUBELET_ACCESS=off")
                    .ready()) {
                JsonNode predicted = service.post("/placements", REPLICA_SET).at("/workloads/0");
                plane.admin()
                        .post("/apis/apps/v1/namespaces/default/replicasets", REPLICA_SET)
                        .ok();

                eventually()
                        .until(() -> boundPods(plane) == predicted.get("placed").asInt());
                eventually()
                        .until(() -> plane.admin()
                                .get("/api/v1/namespaces/default/events")
                                .text()
                                .contains(predicted.get("message").asText().replaceFirst(".*?: ", "")));

                plane.api().delete(QUOTAS + "/q");

                eventually().until(() -> boundPods(plane) == 3);
                eventually()
                        .untilAsserted(() -> assertThat(service.get("/nodes/b")
                                        .at("/devices/drivers/0/free")
                                        .asInt())
                                .isEqualTo(1));
                eventually().untilAsserted(() -> {
                    JsonNode pending = pods(plane)
                            .filter(pod -> pod.at("/status/conditions/0/message")
                                    .asText()
                                    .contains("cannot allocate"))
                            .findFirst()
                            .orElse(Http.parse("{}"));
                    assertThat(pending).isNotEmpty();
                    JsonNode diagnosis = service.get("/namespaces/default/pods/"
                            + pending.at("/metadata/name").asText());
                    assertThat(pending.at("/status/conditions/0/message").asText())
                            .startsWith(
                                    diagnosis.at("/problems/0/message").asText().replaceFirst("(?<=claims\\.).*", ""));
                    assertThat(diagnosis.get("problems").toString())
                            .contains(
                                    "in the ResourceClaim "
                                            + pending.at("/status/resourceClaimStatuses/0/resourceClaimName")
                                                    .asText(),
                                    "held by the pod default/train-");
                });
            }
        }
    }

    private static long boundPods(ControlPlane plane) {
        return pods(plane).filter(pod -> pod.get("spec").has("nodeName")).count();
    }

    private static Stream<JsonNode> pods(ControlPlane plane) {
        return plane.admin().get(Api.PODS).ok().get("items").valueStream();
    }
}
