package io.plimsoll.service.kube;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.decode.document.Documents;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.document.FieldError;
import io.plimsoll.decode.schema.Lookup;
import io.plimsoll.decode.schema.ServedKinds;
import io.plimsoll.lab.Child;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.KubeBinaries;
import io.plimsoll.lab.Relay;
import io.plimsoll.lab.Yaml;
import io.plimsoll.service.kube.kubeconfig.ContextChoice;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Discovery and the schemas, under the shipped service account, against {@code kubectl apply --dry-run=server}. */
class AgreesWithKubectlValidationIT {
    private static final Path FIXTURES = Path.of("src/test/resources/schema");
    private static final String NAME = "NAME";
    private static final int MUTATIONS = Integer.getInteger("mutations", 250);
    private static final List<String> VALUES = List.of(
            "null",
            "\"\"",
            "\"Other\"",
            "\"7\"",
            "7",
            "1.0",
            "1.5",
            "3000000000",
            "true",
            "[]",
            "[null]",
            "{}",
            "{\"z\": 1}");

    /** The refusals that a schema can foresee. The others come from each kind's own validation. */
    private static final Pattern ABOUT_THE_SCHEMA =
            Pattern.compile("cannot be handled as|cannot unmarshal|in body must be of type|spec.size: Required");

    private static ControlPlane plane;
    private static Vertx vertx;
    private static ApiDiscovery discovery;

    private record Verdict(String manifest, boolean accepted, String output, List<String> errors) {}

    @BeforeAll
    static void start() {
        plane = ControlPlane.start();
        vertx = Vertx.vertx();
        discovery = discoveryAt(plane.port());
        plane.kubectl("apply", "-f", FIXTURES.resolve("widgets.yaml").toString());
        Child.eventually().until(() -> hasSchema("example.com/v1", "Widget"));
    }

    @AfterAll
    static void stop() {
        vertx.close();
        plane.close();
    }

    @Test
    void agreesOnTheCorners() {
        List<String> manifests = Stream.of(
                        Stream.of(
                                        "other: null",
                                        "other: {}",
                                        "Replicas: 1",
                                        "replicas: 1.0",
                                        "replicas: 1e1",
                                        "replicas: 0x2",
                                        "replicas: '1'",
                                        "replicas: 3000000000",
                                        "paused: yes",
                                        "paused: 'true'",
                                        "strategy: {type: ''}",
                                        "strategy: {type: recreate}",
                                        "strategy: []",
                                        "strategy: {rollingUpdate: {maxSurge: 1.5}}")
                                .map(field -> deployment("", field, "", "")),
                        Stream.of(
                                        "other: null",
                                        "args: [null]",
                                        "args: [a, 1]",
                                        "env: {}",
                                        "env: [{name: A, value: 8080}]",
                                        "env: [{name: A, value: yes}]",
                                        "env: [{name: A, value: 1e3}]",
                                        "env: [{name: A, value: 12e4567}]",
                                        "env: [{name: A, value: 0x1234567890abcdef12}]",
                                        "env: [{name: A, value: 0x12}]",
                                        "env: [{name: A, value: 2026-01-01}]",
                                        "env: [{name: A, value: 1.2.3}]",
                                        "env: [{name: A, value: 12:30}]",
                                        "imagePullPolicy: ''",
                                        "lifecycle: {stopSignal: Other}",
                                        "resources: {limits: {cpu: ''}}",
                                        "resources: {limits: {cpu: ' 1 '}}",
                                        "resources: {limits: {cpu: m}}",
                                        "resources: {limits: {cpu: .5}}",
                                        "resources: {limits: {memory: 1GB}}",
                                        "resources: {limits: {memory: 1e3}}",
                                        "resources: {limits: {memory: 1K}}",
                                        "resources: {limits: {cpu: null}}")
                                .map(field -> deployment("", "", field, "")),
                        Stream.of(
                                        "annotations: {a: true}",
                                        "annotations: {a: null}",
                                        "labels: {a: 1}",
                                        "labels: []",
                                        "creationTimestamp: null",
                                        "creationTimestamp: today",
                                        "managedFields: [{fieldsV1: {a: 1}}]",
                                        "managedFields: [{other: 1}]")
                                .map(field -> deployment(field, "", "", "")),
                        Stream.of("status: {other: 1}", "status: {replicas: a}", "status: {}", "other: null")
                                .map(field -> deployment("", "", "", field)),
                        Stream.of(
                                        "spec: {}",
                                        "spec: {size: null}",
                                        "spec: {size: 1, tier: null}",
                                        "spec: {size: 1, tier: ''}",
                                        "spec: {size: 1, any: {a: {b: 1}}}",
                                        "spec: {size: 1, free: {k: {z: 1}}}",
                                        "spec: {size: 1, embedded: {}}",
                                        "spec: {size: 1, port: 3000000000}",
                                        "spec: {size: 1, names: [null]}",
                                        "status: {other: 1}",
                                        "status: {x: a}",
                                        "status: {}",
                                        "status: 1",
                                        "other: 1")
                                .map(field -> object("example.com/v1", "Widget", field)),
                        Stream.of(
                                        "count: 0",
                                        "count: 1",
                                        "count: 5",
                                        "count: 6",
                                        "share: 0",
                                        "share: 0.25",
                                        "share: 0.5",
                                        "code: ''",
                                        "code: éé",
                                        "code: abc",
                                        "pair: []",
                                        "pair: [1, 5]",
                                        "pair: [6]",
                                        "pair: [1, 2, 3]")
                                .map(field -> object("example.com/v1", "Widget", "spec: {size: 1, " + field + "}")),
                        Stream.of("'!!!!'", "YQ", "\"YQ\\n==\"", "[1, 2]", "1234", "''")
                                .map(value -> object("v1", "Secret", "data: {a: " + value + "}")))
                .flatMap(cases -> cases)
                .toList();

        SoftAssertions.assertSoftly(softly -> judge(manifests)
                .forEach(verdict -> softly.assertThat(verdict.errors().isEmpty())
                        .as("%s", verdict)
                        .isEqualTo(verdict.accepted())));
    }

    @Test
    void agreesOnSeededMutations() throws IOException {
        List<String> originals = new ArrayList<>();
        List<String> mutations = new ArrayList<>();
        for (Field document : Documents.all(Files.readAllBytes(FIXTURES.resolve("rich.yaml")), "rich.yaml")) {
            ObjectNode object = (ObjectNode) Http.parse(document.content().toString());
            object.withObjectProperty("metadata").put("name", NAME);
            originals.add(object.toString());
            mutate(object, changed -> mutations.add("---\n" + object));
        }
        mutations.removeIf(manifest -> !manifest.contains(NAME));
        Collections.shuffle(mutations, new Random(1));

        assertThat(judge(originals))
                .allMatch(verdict -> verdict.accepted() && verdict.errors().isEmpty());
        List<Verdict> verdicts = judge(mutations.stream().limit(MUTATIONS).toList());
        assertThat(verdicts).filteredOn(Verdict::accepted).hasSizeGreaterThan(MUTATIONS / 10);
        assertThat(verdicts.stream()
                        .filter(verdict ->
                                verdict.accepted() && !verdict.errors().isEmpty()))
                .as("false failures")
                .isEmpty();
        assertThat(verdicts.stream()
                        .filter(verdict ->
                                ABOUT_THE_SCHEMA.matcher(verdict.output()).find()))
                .hasSizeGreaterThan(MUTATIONS / 3)
                .filteredOn(verdict -> verdict.errors().isEmpty())
                .as("false passes")
                .isEmpty();
    }

    @Test
    void namesTheFixAndQuotesNoValue() {
        assertThat(errorsIn(deployment(
                        "",
                        "replica: 1, containers: []",
                        "nodeSelector: {}, env: [{name: A, value: 8080}, {name: B, value: yes}]",
                        "")))
                .containsExactly(
                        "spec.template.spec.containers[0].nodeSelector is not a known field."
                                + " A field of that name belongs in spec.template.spec",
                        "spec.template.spec.containers[0].env[0].value must be text, but is a number."
                                + " Put it in quotes",
                        "spec.template.spec.containers[0].env[1].value must be text,"
                                + " but is a word that YAML reads as a boolean. Put it in quotes",
                        "spec.replica is not a known field. It may be a misspelling of replicas",
                        "spec.containers is not a known field. A field of that name belongs in spec.template.spec");
    }

    @Test
    void stopsAtTwentyErrors() {
        String fields = IntStream.range(0, 50).mapToObj(i -> "f" + i + ": 1").collect(Collectors.joining(", "));
        assertThat(errorsIn(object("example.com/v1", "Widget", "spec: {" + fields + "}")))
                .hasSize(20);
    }

    @Test
    void saysWhatIsServedInstead() {
        ServedKinds kinds = discovery.forOneRequest();
        assertThat(kinds.find("policy/v1beta1", "PodDisruptionBudget"))
                .isEqualTo(new Lookup.NotServed("is \"policy/v1beta1\", which the cluster does not serve."
                        + " It serves PodDisruptionBudget as policy/v1"));
        assertThat(kinds.find("extensions/v1beta1", "Ingress").toString()).contains("as networking.k8s.io/v1");
        assertThat(kinds.find("v1", "Deployment").toString()).contains("no kind Deployment", "as apps/v1");
        assertThat(kinds.find("apps/v1", "Deploymnet").toString()).contains("misspelling of Deployment");
        assertThat(kinds.find("serving.knative.dev/v1", "Service").toString()).contains("CustomResourceDefinition");
        assertThat(kinds.find("apps/v1/../v1", "Deployment")).isInstanceOf(Lookup.NotServed.class);
        assertThat(kinds.find("v1", "Namespace")).isInstanceOfSatisfying(Lookup.Served.class, served -> {
            assertThat(served.resource()).isEqualTo("namespaces");
            assertThat(served.namespaced()).isFalse();
        });
    }

    @Test
    void withoutAClusterRefusesOnlyWhatTheClusterDoes() {
        ServedKinds offline = ServedKinds.withoutCluster("a reason");
        for (String removed : List.of("batch/v1beta1 CronJob", "networking.k8s.io/v1beta1 Ingress")) {
            String[] id = removed.split(" ", -1);
            assertThat(discovery.forOneRequest().find(id[0], id[1])).isInstanceOf(Lookup.NotServed.class);
            assertThat(offline.find(id[0], id[1]).toString()).contains("Use " + id[0].replace("beta1", ""));
        }
        assertThat(offline.find("networking.k8s.io/v1beta1", "ServiceCIDR")).isEqualTo(new Lookup.Unknown("a reason"));
    }

    @Test
    void seesANewDefinitionInACachedGroup() throws IOException {
        assertThat(discovery.forOneRequest().find("example.com/v1", "Gadget")).isInstanceOf(Lookup.NotServed.class);
        String widgets = Files.readString(FIXTURES.resolve("widgets.yaml"));
        plane.admin()
                .post(
                        "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
                        widgets.replace("Widget", "Gadget").replace("widget", "gadget"))
                .ok();
        Child.eventually().until(() -> hasSchema("example.com/v1", "Gadget"));
    }

    @Test
    void anAggregatedApiThatIsDownIsUnknown() {
        String services = "/apis/apiregistration.k8s.io/v1/apiservices";
        plane.api().create(services, """
                metadata: {name: v1.down.example.com},
                spec: {group: down.example.com, version: v1, groupPriorityMinimum: 1, versionPriority: 1,
                       service: {namespace: default, name: absent}}
                """);
        try {
            Child.eventually()
                    .until(() -> plane.admin().get("/apis/down.example.com/v1").status() == 503);
            ServedKinds kinds = discovery.forOneRequest();
            assertThat(kinds.find("down.example.com/v1", "Thing")).isInstanceOf(Lookup.Unknown.class);
            assertThat(kinds.find("apps/v1", "Deployment")).isInstanceOf(Lookup.Served.class);
        } finally {
            plane.api().delete(services + "/v1.down.example.com");
        }
    }

    @Test
    void downloadsADocumentOnceAndStopsAskingAfterAFailure() {
        try (Relay relay = Relay.asLoadBalancer(plane.port())) {
            ApiDiscovery relayed = discoveryAt(relay.port());
            relayed.forOneRequest().find("networking.k8s.io/v1", "Ingress");
            long first = relay.attempts();
            ServedKinds kinds = relayed.forOneRequest();
            kinds.find("networking.k8s.io/v1", "Ingress");
            assertThat(relay.attempts() - first).isEqualTo(first - 1);

            relay.answerWith(429, "slow down");
            assertThat(kinds.find("apps/v1", "Deployment")).isInstanceOf(Lookup.Unknown.class);
            relay.restore();
            long before = relay.attempts();
            assertThat(kinds.find("batch/v1", "Job")).isInstanceOf(Lookup.Unknown.class);
            assertThat(relay.attempts()).isEqualTo(before);
        }
    }

    /** Makes each change to each value in turn, and undoes it. */
    private static void mutate(JsonNode node, Consumer<JsonNode> changed) {
        if (node instanceof ObjectNode object) {
            for (String key :
                    object.properties().stream().map(Map.Entry::getKey).toList()) {
                JsonNode original = object.get(key);
                if (!key.equals("apiVersion") && !key.equals("kind")) {
                    VALUES.forEach(value -> changed.accept(object.set(key, Http.parse(value))));
                    object.set(key, original);
                    mutate(original, changed);
                }
            }
            changed.accept(object.put("unknown", "a"));
            changed.accept(object.putNull("unknown"));
            object.remove("unknown");
        } else if (node instanceof ArrayNode list && !list.isEmpty()) {
            JsonNode original = list.get(0);
            VALUES.forEach(value -> changed.accept(list.set(0, Http.parse(value))));
            list.set(0, original);
            mutate(original, changed);
        }
    }

    private static List<Verdict> judge(List<String> manifests) {
        Path folder = Child.folder("manifests");
        for (int i = 0; i < manifests.size(); i++) {
            Child.write(folder.resolve(nameOf(i) + ".yaml"), manifests.get(i).replace(NAME, nameOf(i)));
        }
        List<String> output = dryRun(folder);
        ServedKinds kinds = discovery.forOneRequest();
        return IntStream.range(0, manifests.size())
                .mapToObj(i -> {
                    String said = output.stream()
                            .filter(line -> line.contains(nameOf(i)))
                            .collect(Collectors.joining("\n"));
                    assertThat(said)
                            .as("kubectl's answer to %s", manifests.get(i))
                            .isNotEmpty();
                    return new Verdict(
                            manifests.get(i),
                            said.contains(nameOf(i) + " created"),
                            said,
                            errorsIn(kinds, manifests.get(i)));
                })
                .toList();
    }

    /** kubectl puts all the files that it cannot decode on one line, which is split here. */
    private static List<String> dryRun(Path folder) {
        List<String> command = List.of(
                KubeBinaries.find("kubectl"),
                "--cache-dir=" + Child.folder("cache"),
                "apply",
                "--dry-run=server",
                "-f",
                folder.toString());
        try (Child kubectl =
                new Child(command, Map.of("KUBECONFIG", plane.adminKubeconfig().toString()))) {
            kubectl.exitCode();
            return List.of(kubectl.log().split("\n|, (?=unable to decode)", -1));
        }
    }

    private static String nameOf(int index) {
        return "case-%05d".formatted(index);
    }

    private static List<String> errorsIn(String manifest) {
        return errorsIn(discovery.forOneRequest(), manifest);
    }

    private static List<String> errorsIn(ServedKinds kinds, String manifest) {
        Field object = Yaml.field(manifest);
        Lookup.Served served = (Lookup.Served)
                kinds.find(object.get("apiVersion").text(), object.get("kind").text());
        return served.schema().errorsIn(object).stream()
                .map(AgreesWithKubectlValidationIT::sentence)
                .toList();
    }

    private static String sentence(FieldError error) {
        return error.field().place().replaceFirst(".*: ", "") + " " + error.problem();
    }

    private static boolean hasSchema(String apiVersion, String kind) {
        return discovery.forOneRequest().find(apiVersion, kind) instanceof Lookup.Served served
                && served.schema() != null;
    }

    private static ApiDiscovery discoveryAt(int port) {
        return new ApiDiscovery(
                new ApiServer(ContextChoice.of(ControlPlane.kubeconfig(port, plane.shippedToken())), vertx));
    }

    private static String deployment(String metadata, String spec, String container, String top) {
        return """
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: NAME, %s}
                spec: {selector: {matchLabels: {a: b}},
                  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a, %s}]}}, %s}
                %s
                """.formatted(metadata, container, spec, top);
    }

    private static String object(String apiVersion, String kind, String fields) {
        return "apiVersion: %s\nkind: %s\nmetadata: {name: NAME}\n%s\n".formatted(apiVersion, kind, fields);
    }
}
