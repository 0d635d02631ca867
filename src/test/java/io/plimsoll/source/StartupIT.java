package io.plimsoll.source;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.lab.Child;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.KubeBinaries;
import io.plimsoll.lab.Service;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Which source the service takes, and what it says when that is broken. */
class StartupIT {
    @Test
    void withoutAKubeconfigItServesTheSampleAndSaysSo() {
        try (Service service = Service.launch().ready()) {
            assertThat(service.call("/zones").header("Plimsoll-Source")).isEqualTo("sample");
            assertThat(service.process().log()).contains("SAMPLE cluster, not a real one", "http://127.0.0.1:");
        }
    }

    @Test
    void whatKubectlSavesGivesTheAnswersOfTheLiveCluster() throws IOException {
        String kubectl = KubeBinaries.find("kubectl");
        String declared = "PLIMSOLL_KUBELET_DECLARED_ALL_CONFIG_FILE=" + file("kubeReserved: {cpu: '1'}");
        try (ControlPlane plane = ControlPlane.start()) {
            plane.api().readyNode("worker");
            plane.api().node("odd", "'on': 'yes', build: '1e3'", "capacity: {memory: 93630286892800m}");
            plane.api().lease("worker", Instant.now());
            plane.api().pod("web", "worker", "cpu: 250m, memory: 0.1Gi");
            List<JsonNode> live = answers(Service.on(plane.kubeconfig(), declared, "PLIMSOLL_KUBELET_ACCESS=off"));
            assertThat(live.get(2).get("configSource").asText()).isEqualTo("declared");

            for (String format : List.of("json", "yaml")) {
                List<String> command = List.of(
                        kubectl,
                        "get",
                        "nodes,pods,leases,namespaces",
                        "-A",
                        "-o",
                        format,
                        "--cache-dir=" + Child.folder("cache"));
                Path saved = Child.folder("snapshot").resolve("cluster." + format + ".gz");
                try (Child get = new Child(
                                command, Map.of("KUBECONFIG", plane.kubeconfig().toString()));
                        OutputStream out = new GZIPOutputStream(Files.newOutputStream(saved))) {
                    assertThat(get.exitCode()).isZero();
                    // As PowerShell's redirect saves it.
                    out.write(("\uFEFF" + get.log().replace("\n", "\r\n")).getBytes(UTF_16LE));
                }
                assertThat(answers(Service.launch("PLIMSOLL_SNAPSHOT=" + saved, declared)))
                        .isEqualTo(live);
            }
        }
    }

    static Stream<Arguments> mistakes() {
        String badQuantity =
                "kind: List\nitems:\n- {kind: Node, metadata: {name: a}, status: {capacity: {memory: 4GB}}}";
        return Stream.of(
                arguments("PLIMSOLL_SOURCE=cluster", "there is no kubeconfig"),
                arguments("PLIMSOLL_SOURCE=snapshot", "plimsoll.snapshot names no file"),
                arguments("PLIMSOLL_SNAPSHOT=absent.json", "cannot read absent.json: there is no such file"),
                arguments("PLIMSOLL_SNAPSHOT=" + file(badQuantity), "line 3, Node a: status.capacity.memory: \"4GB\""),
                arguments("KUBECONFIG=" + file("kind: Config"), "has no current context"),
                arguments("KUBECONFIG=" + file("users: [{user: {token: hunter2}"), "cannot be used"),
                arguments("PLIMSOLL_KUBELET_DECLARED_GPU_FLAGS=--kubelet-reserved=cpu=1", "write --kube-reserved"),
                arguments("PLIMSOLL_NODE_CONTROLLER_UNHEALTHY_ZONE_THRESHOLD=55", "a fraction from 0 to 1"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("mistakes")
    void aMistakeStopsTheStartAndIsNamed(String setting, String message) {
        try (Service service = Service.launch(setting)) {
            assertThat(service.process().exitCode()).isNotZero();
            assertThat(service.process().log()).contains(message).doesNotContain("\tat ", "hunter2");
        }
    }

    private static List<JsonNode> answers(Service service) {
        try (service) {
            return Stream.of("/nodes", "/nodes/odd", "/nodes/worker/allocatable", "/nodes/worker/swap", "/zones")
                    .map(service.ready()::get)
                    .toList();
        }
    }

    private static Path file(String content) {
        return Child.write(Child.folder("input").resolve("file.yaml"), content);
    }
}
