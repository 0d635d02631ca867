package io.plimsoll.service.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.lab.Api;
import io.plimsoll.lab.Child;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.Relay;
import io.plimsoll.lab.Service;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.PlatformSettings;
import io.plimsoll.service.kube.Listers;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.InstantSource;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One real cluster, saved by Plimsoll and by kubectl. */
class SnapshotIT {
    private static final Path RELEASE = Path.of("src/test/resources/snapshot/release.yaml");
    private static final List<Kind> DUMPED = List.of(
            Kind.Node,
            Kind.Pod,
            Kind.Service,
            Kind.Deployment,
            Kind.ReplicaSet,
            Kind.DaemonSet,
            Kind.ReplicationController);

    private static ControlPlane plane;
    private static Vertx vertx;
    private static Snapshot saved;

    @TempDir
    Path folder;

    @BeforeAll
    static void fillTheCluster() throws IOException {
        plane = ControlPlane.start();
        vertx = Vertx.vertx();
        Api api = plane.api();
        api.readyNode("worker");
        api.node("small", "topology.kubernetes.io/zone: a", "capacity: {cpu: 1, memory: 1Gi, pods: 9}, " + Api.READY);
        plane.kubectl("apply", "-f", RELEASE.toString());
        JsonNode template = plane.admin()
                .get("/apis/apps/v1/namespaces/default/deployments/shop")
                .ok()
                .at("/spec/template/spec");
        api.create("/apis/apps/v1/namespaces/default/replicasets", """
                metadata: {name: shop-1, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: shop, uid: d, controller: true}]},
                spec: {selector: {matchLabels: {app: shop}}, template: {metadata: {labels: {app: shop}}, spec: %s}}
                """.formatted(template));
        api.create(Api.PODS, """
                metadata: {name: shop-1-a, labels: {app: shop},
                  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: shop-1, uid: r, controller: true}]},
                spec: %s
                """.formatted(((ObjectNode) template).put("nodeName", "worker")));
        // ReplicaSets are listed as protobuf, and again as JSON if they have no controller. kubectl gets JSON.
        api.create("/apis/apps/v1/namespaces/plimsoll/replicasets", """
                metadata: {name: standalone},
                spec: {replicas: 0, selector: {matchLabels: {app: alone}}, template: {metadata: {labels: {app: alone}}, spec: %s}}
                """.formatted(template));
        api.patch("/apis/apps/v1/namespaces/default/replicasets/shop-1/status", """
                {'status': {'replicas': 1, 'observedGeneration': 1, 'conditions': [{'type': 'ReplicaFailure', 'status': 'True',
                  'reason': 'FailedDelete', 'message': 'refused', 'lastTransitionTime': '2026-03-02T09:00:00Z'}]}}
                """);
        api.create(Api.PODS, "metadata: {name: waiting}, spec: {containers: [{name: a, image: a}]}");
        api.create(
                "/api/v1/namespaces/plimsoll/pods",
                "metadata: {name: elsewhere}, spec: %s"
                        .formatted(((ObjectNode) plane.podTemplate().get("spec")).put("nodeName", "small")));
        // The diagnosis of a pod without a status changes with its age.
        String running = """
                {'status': {'phase': 'Running', 'conditions': [{'type': 'Ready', 'status': 'True'}],
                'containerStatuses': [{'name': '%s', 'ready': true, 'state': {'running': {}}}]}}
                """;
        api.patch(Api.PODS + "/shop-1-a/status", running.formatted("app"));
        api.patch("/api/v1/namespaces/plimsoll/pods/elsewhere/status", running.formatted("plimsoll"));
        api.patch(
                Api.PODS + "/waiting/status",
                "{'status': {'conditions': [{'type': 'PodScheduled', 'status': 'False', 'reason': 'Unschedulable'}]}}");
        api.create("/api/v1/namespaces/default/events", """
                metadata: {name: probe}, involvedObject: {kind: Pod, namespace: default, name: shop-1-a}, action: Probe,
                type: Warning, reason: Unhealthy, message: 'Get "http://shop/up?token=hunter2": refused'
                """);
        Path file = Child.folder("snapshot").resolve("cluster.json");
        save(plane.shippedKubeconfig(), file);
        saved = read(file);
    }

    @AfterAll
    static void stop() {
        if (plane != null) {
            vertx.close();
            plane.close();
        }
    }

    @Test
    void aSavedFileGivesTheAnswersOfTheLiveCluster() throws IOException {
        Path file = folder.resolve("cluster.json.gz");
        assertThat(save(plane.shippedKubeconfig(), file).unreadKinds()).isEmpty();
        String release = Files.readString(RELEASE);
        String changed = release.replace("hunter2", "hunter3").replace("0.77", "0.78");

        try (Service live = Service.on(plane.shippedKubeconfig(), "PLIMSOLL_KUBELET_ACCESS=off");
                Service fromFile = Service.launch("PLIMSOLL_SNAPSHOT=" + file)) {
            live.ready();
            assertThat(fromFile.ready().get("/cluster").get("unavailable").findValuesAsText("input"))
                    .containsExactly("kubeletConfig");
            for (String route : List.of(
                    "/nodes",
                    "/nodes/worker",
                    "/nodes/worker/events",
                    "/nodes/small/allocatable",
                    "/pools",
                    "/zones",
                    "/evictions",
                    "/pods",
                    "/namespaces/default/pods/shop-1-a",
                    "/namespaces/default/pods/waiting/placement",
                    "/queue",
                    "/findings")) {
                assertThat(fromFile.get(route)).as(route).isEqualTo(live.get(route));
            }
            String loss = "{loseNodes: [worker]}";
            assertThat(fromFile.post("/simulations", loss)).isEqualTo(live.post("/simulations", loss));
            for (String manifests : List.of(release, changed)) {
                assertThat(fromFile.post("/placements", manifests).get("workloads"))
                        .isEqualTo(live.post("/placements", manifests).get("workloads"));
                assertThat(gate(fromFile, manifests)).isEqualTo(gate(live, manifests));
            }
            assertThat(gate(fromFile, release).toString()).doesNotContain("spec.template", "spec.clusterIP");
            assertThat(gate(fromFile, changed).toString()).contains("spec.template", "spec.clusterIP", "parameters");
        }
    }

    @Test
    void aSavedFileIsPrivateAndHasNoSecrets() throws IOException {
        Path file = Files.writeString(folder.resolve("cluster.json"), "an earlier file");

        long objects = save(plane.shippedKubeconfig(), file).objects();

        String text = Files.readString(file);
        assertThat(text).contains("shop-1-a", "Unhealthy").doesNotContain("hunter2", "managedFields");
        assertThat(text).hasLineCount((int) objects + 3);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(folder.toFile().list()).containsExactly("cluster.json");
        Files.writeString(file, text.substring(0, text.lastIndexOf("\n]")));
        assertThatThrownBy(() -> read(file)).hasMessageContaining("cut short");
    }

    @Test
    void withoutPodsNothingIsSavedAndOtherKindsAreUnknown() throws IOException {
        Path kubeconfig = ControlPlane.kubeconfig(plane.port(), plane.api().serviceAccount("limited"));
        Path file = Files.writeString(folder.resolve("cluster.json"), "an earlier file");

        plane.api().grant("limited", "list", "nodes");
        Child.eventually()
                .untilAsserted(() -> assertThatIOException()
                        .isThrownBy(() -> save(kubeconfig, file))
                        .withMessageStartingWith("cannot list pods: HTTP 403"));
        assertThat(file).hasContent("an earlier file");
        assertThat(folder.toFile().list()).containsExactly("cluster.json");

        plane.api().grant("limited", "list", "pods");
        SnapshotSaver.Saved partly =
                Child.eventually().ignoreExceptions().until(() -> save(kubeconfig, file), any -> true);
        assertThat(partly.unreadKinds()).containsKeys("resourcequotas", "events");
        assertThat(read(file).unknownKinds())
                .doesNotContainKeys(Kind.Node, Kind.Pod)
                .containsEntry(Kind.ResourceQuota, partly.unreadKinds().get("resourcequotas"));
    }

    @Test
    void aListThatIsCutOffIsSavedOnceAndAnUnreadablePodIsReported() throws IOException {
        Random noise = new Random(1);
        for (int number = 0; number < 20; number++) {
            plane.api()
                    .create(
                            Api.NODES,
                            "metadata: {name: n%d, labels: {noisy: 'yes'}, annotations: {noise: n%s}}"
                                    .formatted(number, new BigInteger(100_000, noise).toString(36)));
        }
        plane.api().pod("absurd", "worker", "cpu: '1e1002'");
        Path file = folder.resolve("cluster.json");
        try (Relay network = new Relay(plane.port())) {
            network.cutOneAfter(150_000);
            save(ControlPlane.kubeconfig(network.port(), plane.shippedToken()), file);
        } finally {
            plane.kubectl("delete", "nodes", "-l", "noisy", "--wait=false");
            plane.api().delete(Api.PODS + "/absurd");
        }

        assertThat(Files.readAllLines(file).stream().filter(line -> line.contains("\"kind\":\"Node\"")))
                .hasSize(22);
        assertThat(read(file).unreadable())
                .singleElement()
                .matches(pod -> pod.key().name().equals("absurd") && "worker".equals(pod.node()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "yaml"})
    void aDumpOfAllNamespacesLacksOnlyKinds(String format) throws IOException {
        for (Snapshot dump : dumps("-o", format, "--all-namespaces")) {
            assertThat(Stream.of(Kind.values()).filter(dump::covers)).containsExactlyInAnyOrderElementsOf(DUMPED);
            assertSameObjects(dump, DUMPED);
            assertThat(dump.events()).isEqualTo(saved.events());
        }
    }

    @Test
    void byDefaultADumpLacksNamespacesToo() throws IOException {
        for (Snapshot dump : dumps()) {
            assertThat(Stream.of(Kind.values()).filter(dump::covers)).containsExactly(Kind.Node);
            assertThat(dump.cluster().pods()).hasSize(saved.cluster().pods().size() - 1);
            assertThat(dump.unknownKinds().get(Kind.Pod)).contains("default", "--all-namespaces");
        }
    }

    /** The first keys of a StorageClass and of an Event come before apiVersion. */
    @ParameterizedTest
    @ValueSource(strings = {"json", "yaml"})
    void singleObjectsAndListsMayBeAppendedToOneFile(String format) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String what : List.of("node worker", "sc fast", "pods -A", "event probe", "node small", "jobs")) {
            text.append(plane.kubectl(("get " + what + " -o " + format).split(" ", -1)));
        }

        Snapshot appended = read(Files.writeString(folder.resolve("appended"), text));

        assertSameObjects(appended, List.of(Kind.StorageClass, Kind.Job));
        assertThat(appended.events()).isEqualTo(saved.events());
    }

    private List<Snapshot> dumps(String... flags) throws IOException {
        List<String> command = Stream.concat(Stream.of("cluster-info", "dump"), Stream.of(flags))
                .toList();
        String printed = plane.kubectl(command.toArray(String[]::new));
        assertThat(printed).contains("==== START logs");
        plane.kubectl(Stream.concat(command.stream(), Stream.of("--output-directory=" + folder.resolve("dump")))
                .toArray(String[]::new));
        return List.of(read(Files.writeString(folder.resolve("dump.txt"), printed)), read(folder.resolve("dump")));
    }

    private static void assertSameObjects(Snapshot other, List<Kind> kinds) {
        assertThat(other.cluster().nodes()).isEqualTo(saved.cluster().nodes());
        assertThat(other.cluster().pods().values())
                .containsExactlyElementsOf(saved.cluster().pods().values());
        kinds.forEach(kind -> assertThat(other.cluster().catalog().of(kind))
                .isEqualTo(saved.cluster().catalog().of(kind)));
    }

    /** Without the source, and the note that a snapshot has no schemas. */
    private static JsonNode gate(Service service, String manifests) {
        ObjectNode answer =
                (ObjectNode) service.http().post("/api/v1/gate", manifests).json();
        answer.remove("source");
        answer.withArrayProperty("checks")
                .removeIf(check -> check.get("name").asText().equals("source"));
        answer.withArrayProperty("notChecked").removeIf(note -> note.toString().contains("no OpenAPI document"));
        return answer;
    }

    private static SnapshotSaver.Saved save(Path kubeconfig, Path file) throws IOException {
        return new SnapshotSaver(Listers.of(kubeconfig, vertx), InstantSource.system()).save(file);
    }

    private static Snapshot read(Path path) throws IOException {
        return Snapshot.read(path, PlatformSettings.NONE);
    }
}
