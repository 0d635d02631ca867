package io.plimsoll.decode.protobuf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.decode.ApiStream;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.object.ModelReader;
import io.plimsoll.lab.Api;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.Etcd;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.Recorded;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Update;
import io.plimsoll.model.pod.Pod;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The real API server gives the same pods and nodes in both encodings, and both must give the same model. */
class ProtobufAgreesWithJsonIT {
    private static final List<String> VOLUME_SOURCES = List.of(
            "hostPath",
            "emptyDir",
            "gcePersistentDisk",
            "awsElasticBlockStore",
            "secret",
            "nfs",
            "iscsi",
            "rbd",
            "cinder",
            "configMap",
            "vsphereVolume",
            "azureDisk",
            "projected",
            "portworxVolume",
            "csi",
            "image");

    private static ControlPlane plane;
    private static int stored;
    private static int storedNodes;
    private static List<Pod> fromJson;

    /** They go straight into etcd, so that their status stays as recorded. */
    @BeforeAll
    static void storeObjects() throws Exception {
        plane = ControlPlane.start();
        List<Etcd.Write> writes = new ArrayList<>();
        pods().forEach(pod -> {
            String name = "pod-%04d".formatted(stored++);
            pod.put("apiVersion", "v1")
                    .withObjectProperty("metadata")
                    .put("name", name)
                    .put("namespace", "default")
                    .remove("resourceVersion");
            writes.add(new Etcd.Write("pods/default/" + name, pod.toString()));
        });
        nodes().forEach(node -> {
            String name = "node-%04d".formatted(storedNodes++);
            node.put("apiVersion", "v1")
                    .withObjectProperty("metadata")
                    .put("name", name)
                    .remove(List.of("resourceVersion", "managedFields"));
            writes.add(new Etcd.Write("minions/" + name, node.toString()));
        });
        plane.stopServer();
        plane.storage().write(writes);
        plane.startServer();
        fromJson = new ArrayList<>();
        list("", "application/json", fromJson);
    }

    @AfterAll
    static void stop() {
        if (plane != null) {
            plane.close();
        }
    }

    @Test
    void inAList() throws Exception {
        List<Pod> pods = new ArrayList<>();
        Field metadata = list("", ProtobufStream.MEDIA_TYPE, pods);

        assertThat(pods).hasSize(stored).hasSizeGreaterThan(500).containsExactlyElementsOf(fromJson);
        assertThat(metadata.get("resourceVersion").text()).containsOnlyDigits();
    }

    /** The informer reuses what it read of the previous pod. */
    @Test
    void asTheInformerReadsThem() throws Exception {
        var projection = ModelReader.ofMany(Kind.Pod);
        List<Pod> pods = new ArrayList<>();
        try (InputStream list = plane.admin().stream(Api.PODS, ProtobufStream.MEDIA_TYPE)) {
            ApiStream.readList(
                    list,
                    pod -> pods.addAll(projection
                            .apply(ModelReader.keyOf(Kind.Pod, pod), pod)
                            .applyTo(Cluster.EMPTY, Instant.EPOCH)
                            .pods()
                            .values()));
        }

        assertThat(pods).containsExactlyElementsOf(fromJson);
    }

    @Test
    void inAListOfNodes() throws Exception {
        Cluster expected = withNodes("application/json");

        assertThat(withNodes(ProtobufStream.MEDIA_TYPE).nodes())
                .hasSize(storedNodes)
                .hasSizeGreaterThan(100)
                .isEqualTo(expected.nodes());
    }

    @Test
    void inPages() throws Exception {
        List<Pod> pods = new ArrayList<>();
        String token = list("?limit=7", ProtobufStream.MEDIA_TYPE, pods)
                .get("continue")
                .text();
        Field last = list("?continue=" + token, ProtobufStream.MEDIA_TYPE, pods);

        assertThat(pods).containsExactlyElementsOf(fromJson);
        assertThat(last.get("continue").isPresent()).isFalse();
    }

    @Test
    void inAWatch() throws Exception {
        List<Pod> pods = new ArrayList<>();
        try (InputStream events = plane.admin().stream(
                Api.PODS + "?watch=true&resourceVersion=0&timeoutSeconds=5", ProtobufStream.MEDIA_TYPE)) {
            ApiStream.readEvents(events, event -> pods.add(ModelReader.pod(event.get("object"))));
        }

        assertThat(pods).containsExactlyInAnyOrderElementsOf(fromJson);
    }

    @Test
    void aListThatIsCutShortIsNeverTakenForAWholeOne() throws Exception {
        byte[] list;
        try (InputStream reply = plane.admin().stream(Api.PODS + "?limit=2", ProtobufStream.MEDIA_TYPE)) {
            list = reply.readAllBytes();
        }
        assertThat(list).startsWith("k8s".getBytes(UTF_8));
        int emptyFieldsAtTheEnd = 4;
        for (int length = 1; length < list.length - emptyFieldsAtTheEnd; length++) {
            InputStream part = new ByteArrayInputStream(list, 0, length);
            assertThatThrownBy(() -> ApiStream.readList(part, pod -> {})).isInstanceOf(IOException.class);
        }
    }

    private static Field list(String query, String encoding, List<Pod> into) throws Exception {
        try (InputStream list = plane.admin().stream(Api.PODS + query, encoding)) {
            return ApiStream.readList(list, pod -> into.add(ModelReader.pod(pod)));
        }
    }

    private static Cluster withNodes(String encoding) throws Exception {
        List<Update> nodes = new ArrayList<>();
        try (InputStream list = plane.admin().stream("/api/v1/nodes", encoding)) {
            ApiStream.readList(list, node -> nodes.add(ModelReader.of(Kind.Node, node)));
        }
        Cluster cluster = Cluster.EMPTY;
        for (Update node : nodes) {
            cluster = node.applyTo(cluster, Instant.EPOCH);
        }
        return cluster;
    }

    private static Stream<ObjectNode> nodes() throws IOException {
        List<JsonNode> objects = firstObjectsIn("/every-saved-field.yaml", 1);
        Recorded.schedulerClusters(34).limit(20).forEach(recorded -> objects.addAll(recorded.findParents("kind")));
        return ofKind("Node", objects);
    }

    private static List<JsonNode> firstObjectsIn(String resource, int count) throws IOException {
        List<JsonNode> objects = new ArrayList<>();
        try (InputStream yaml = ProtobufAgreesWithJsonIT.class.getResourceAsStream(resource)) {
            Iterator<Object> documents =
                    new org.yaml.snakeyaml.Yaml().loadAll(yaml).iterator();
            while (objects.size() < count && documents.hasNext()) {
                objects.add(Http.JSON.valueToTree(documents.next()));
            }
        }
        return objects;
    }

    private static Stream<ObjectNode> pods() throws IOException {
        List<JsonNode> objects = firstObjectsIn("/every-pod-field.yaml", Integer.MAX_VALUE);
        VOLUME_SOURCES.forEach(source -> objects.add(Http.parse("""
                {"kind": "Pod", "spec": {"containers": [{"name": "app"}], "volumes": [{"name": "v", "%s": {}}]}}
                """.formatted(source))));
        Recorded.cases("pods").forEach(recorded -> recorded.get("items").forEach(objects::add));
        Recorded.schedulerClusters(34).limit(20).forEach(recorded -> objects.addAll(recorded.findValues("pod")));
        return ofKind("Pod", objects);
    }

    private static Stream<ObjectNode> ofKind(String kind, List<JsonNode> objects) {
        return objects.stream()
                .filter(object -> object.path("kind").asText().equals(kind))
                .map(ObjectNode.class::cast);
    }
}
