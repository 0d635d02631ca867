package io.plimsoll.kube;

import static io.plimsoll.lab.Child.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.lab.Api;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.Identity;
import io.plimsoll.lab.KubeletStandIn;
import io.plimsoll.lab.Service;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Reading the kubelets' settings. */
class KubeletAccessIT {
    /** Reserved for documentation. The control plane's relay takes it to loopback. */
    private static final String BEHIND_PROXY = "203.0.113.10";

    private static ControlPlane plane;
    private static Api api;

    @BeforeAll
    static void start() {
        plane = ControlPlane.start();
        api = plane.api();
    }

    @AfterAll
    static void stop() {
        if (plane != null) {
            plane.close();
        }
    }

    @BeforeEach
    void emptyTheCluster() {
        api.clear();
    }

    @Test
    void theProxyExplainsEveryByteAlsoAfterARestart() throws IOException {
        try (KubeletStandIn kubelet = new KubeletStandIn(Identity.CLUSTER, "example-flags");
                Service service = Service.on(plane.kubeconfig()).ready()) {
            api.node("worker", "", kubelet.nodeStatus(BEHIND_PROXY));
            awaitExplained(service, "0.2");

            kubelet.restartAs("flag-replaces-file-map");
            api.patch(Api.NODES + "/worker/status", "{'status': {" + kubelet.nodeStatus(BEHIND_PROXY) + "}}");

            awaitExplained(service, "0.25");
            assertThat(service.get("/cluster").get("unavailable")).isEmpty();
        }
    }

    @Test
    void aKubeletThatRefusesFallsBackToWhatIsDeclaredAndIsAskedAgain() throws IOException {
        try (KubeletStandIn kubelet = new KubeletStandIn(Identity.CLUSTER, "example-flags");
                Service service = Service.on(plane.kubeconfig(), "PLIMSOLL_KUBELET_DECLARED_ALL_FLAGS=--max-pods=110")
                        .ready()) {
            kubelet.answerWith(403);
            api.node("worker", "", kubelet.nodeStatus(BEHIND_PROXY));

            eventually()
                    .until(() ->
                            service.call("/nodes/worker/allocatable").text().contains("not today"));
            assertThat(service.get("/nodes/worker/allocatable")
                            .get("configSource")
                            .asText())
                    .isEqualTo("declared");
            assertThat(service.get("/cluster").get("unavailable"))
                    .as("one kubelet's refusal is not ours")
                    .isEmpty();

            kubelet.answerWith(200);
            awaitExplained(service, "0.2");
        }
    }

    private static void awaitExplained(Service service, String kubeReservedCpu) {
        eventually().untilAsserted(() -> {
            JsonNode ledger = service.get("/nodes/worker/allocatable");
            assertThat(ledger.get("configSource").asText())
                    .as(ledger.toString())
                    .isEqualTo("kubelet");
            assertThat(ledger.at("/resources/cpu/kubeReserved").asText()).isEqualTo(kubeReservedCpu);
            assertThat(ledger.findValuesAsText("unexplained")).containsOnly("0");
        });
    }
}
