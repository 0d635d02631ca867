package io.plimsoll.service.source;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.lab.Child;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.Identity;
import io.plimsoll.lab.Service;
import io.plimsoll.model.cluster.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Which source the service chooses, and what it reports when that source is broken. */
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

        String declared = "PLIMSOLL_KUBELET_DECLARED_ALL_CONFIG_FILE=" + file("kubeReserved: {cpu: '1'}");
        try (ControlPlane plane = ControlPlane.start()) {
            plane.api().readyNode("worker");
            plane.api().node("odd", "'on': 'yes', build: '1e3'", "capacity: {memory: 93630286892800m}");
            plane.api().lease("worker", Instant.now());
            plane.api().pod("web", "worker", "cpu: 250m, memory: 0.1Gi");
            List<JsonNode> live = answers(Service.deployedOn(plane, declared));
            assertThat(live.get(2).get("configSource").asText()).isEqualTo("declared");

            for (String format : List.of("json", "yaml")) {
                String output = plane.kubectl("get", documentedKinds(), "-A", "-o", format);
                Path saved = Child.folder("snapshot").resolve("cluster." + format + ".gz");
                try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(saved))) {
                    // The encoding that PowerShell's redirection writes.
                    out.write(("\uFEFF" + output.replace("\n", "\r\n")).getBytes(UTF_16LE));
                }
                Service fromFile =
                        Service.launch("PLIMSOLL_SNAPSHOT=" + saved, declared).ready();
                assertThat(fromFile.get("/cluster").get("unavailable").findValuesAsText("input"))
                        .containsExactly("kubeletConfig", "daemonSets", "jobs", "replicationControllers", "rollouts");
                assertThat(answers(fromFile)).isEqualTo(live);
            }
        }
    }

    private static String documentedKinds() throws IOException {
        Matcher command =
                Pattern.compile("kubectl get ([a-z,\\\\\n]+) -A").matcher(Files.readString(Path.of("docs/sources.md")));
        assertThat(command.find()).isTrue();
        String kinds = command.group(1).replace("\\\n", "");
        assertThat(kinds.split(",", -1))
                .containsExactlyInAnyOrder(Stream.concat(
                                Stream.of("events"),
                                Stream.of(Kind.values())
                                        .filter(kind -> kind.isInEveryCluster()
                                                && kind.onlyName().isEmpty())
                                        .map(Kind::plural))
                        .toArray(String[]::new));
        return kinds;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ENFORCE=taint                                     | plimsoll.enforce must be off or dry-run
        ENFORCEMENT_TAINT_KEY=node.kubernetes.io/not-ready | enforcement.taint-key must be
        READINESS_RULES_A_SELECTOR=gpu                    | rules.a must be given at least one of conditions
        READINESS_RULES_A_SELECTORS=gpu                    | not a known setting of a readiness rule
            FINDINGS_IGNORE=NoRequest                          | "NoRequest" is not a finding code
            READINESS_RULES_A_DAEMON_SETS=cilium              | namespace/name, not "cilium"
        READINESS_RULES_A_CONDITIONS_0__TYPE=Readiness    | without Readiness
        """)
    void aRuleOrModeThatCannotWorkStopsTheStart(String setting, String message) {
        try (Service service = Service.launch("PLIMSOLL_" + setting)) {
            assertThat(service.process().exitCode()).isNotZero();
            assertThat(service.process().log()).contains(message);
        }
    }

    @Test
    void aSnapshotWithoutPodsDoesNotReportNodesAsEmpty() throws IOException {
        Path file = Child.folder("snapshot").resolve("nodes.yaml");
        Files.writeString(
                file, "{kind: Node, metadata: {name: a}, status: {capacity: {cpu: 1}}}", Charset.forName("UTF-32"));
        try (Service service = Service.launch("PLIMSOLL_SNAPSHOT=" + file).ready()) {
            assertThat(service.signal("a", "Headroom").get("reason").asText()).isEqualTo("PodsUnknown");
            assertThat(service.get("/nodes/a/allocatable").get("warnings").toString())
                    .contains("No pods are counted");
        }
    }

    /** The native executable reads these by reflection, for which each class must be registered. */
    @Test
    void aKubeconfigMayHaveExtensionsAndACredentialPlugin() {
        try (ControlPlane plane = ControlPlane.start()) {
            String credential = """
                    {"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential", "status": {"token": "%s"}}
                    """.formatted(plane.shippedToken());
            Path kubeconfig = file("""
                    current-context: lab
                    preferences: {colors: true}
                    clusters:
                      - name: lab
                        cluster:
                          server: https://127.0.0.1:%d
                          certificate-authority: %s
                          extensions:
                            - {name: plain, extension: {provider: minikube.sigs.k8s.io}}
                            - {name: typed, extension: {apiVersion: x.io/v1, kind: Note, metadata: {name: a}}}
                    contexts: [{name: lab, context: {cluster: lab, user: plugin}}]
                    users:
                      - {name: other, user: {auth-provider: {name: oidc, config: {client-id: a}}}}
                      - name: plugin
                        user:
                          exec: {apiVersion: client.authentication.k8s.io/v1, command: cat, args: [%s], env: [{name: A, value: b}]}
                    """.formatted(plane.port(), Identity.CLUSTER.certificate(), file(credential)));
            try (Service service = Service.on(kubeconfig).ready()) {
                assertThat(service.get("/cluster").get("source").asText()).isEqualTo("cluster");
            }
        }
    }

    static Stream<Arguments> mistakes() {
        String badQuantity =
                "kind: List\nitems:\n- {kind: Node, metadata: {name: a}, status: {capacity: {memory: 4GB}}}";
        return Stream.of(
                arguments("QUARKUS_HTTP_HOST=0.0.0.0", "set plimsoll.auth=none"),
                arguments("PLIMSOLL_SOURCE=cluster", "there is no kubeconfig"),
                arguments("PLIMSOLL_SOURCE=snapshot", "plimsoll.snapshot is not set"),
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
