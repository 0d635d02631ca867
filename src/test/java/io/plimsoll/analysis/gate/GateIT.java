package io.plimsoll.analysis.gate;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.lab.Api;
import io.plimsoll.lab.Child;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.Nodes;
import io.plimsoll.lab.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;

class GateIT {

    private static final String DEPLOYMENT = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec: {replicas: %d, selector: {matchLabels: {app: web}},
              template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: c, resources: {requests: {cpu: %s}}}], %s}}}
            """;

    private static ControlPlane plane;
    private static Service service;

    /** Two zones of one node with four cores. One core is taken by a Deployment that has a finding. */
    @BeforeAll
    static void start() {
        plane = ControlPlane.start();
        Nodes nodes = new Nodes(plane.api());
        nodes.add("a", "a1");
        nodes.add("b", "b1");
        for (String namespace : List.of("new", "shop")) {
            plane.api().create("/api/v1/namespaces", "metadata: {name: %s}".formatted(namespace));
        }
        plane.api().create(Api.PODS, """
                metadata: {name: old, labels: {app: web}, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5d8f7c9b4, uid: x, controller: true}]},
                spec: {nodeName: a1, containers: [{name: c, image: c, resources: {requests: {cpu: 1}}, lifecycle: {preStop: {exec: {command: [sleep, '99']}}}}]}
                """);
        service = Service.deployedOn(plane);
    }

    @AfterAll
    static void stop() {
        if (plane != null) {
            service.close();
            plane.close();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                                               |   |    | 200 |
            minReadyNodes=3                    |   |    | 412 | readyNodes
            labelSelector=absent               |   |    | 412 | readyNodes
            minFreePercent=87.5                |   |    | 200 |
            minFreePercent=88                  |   |    | 412 | freeCapacity
            failOn=error                       |   |    | 412 | findings
            failOn=error&namespace=kube-system |   |    | 200 |
            failOn=error&namespace=typo        |   |    | 503 | findings
            namespace=new                      | 7 | 1  | 200 |
            namespace=new                      | 8 | 1  | 412 | fit
            namespace=new&skip=fit             | 8 | 1  | 200 |
            namespace=new&autoscale=true       | 20 | 1 | 200 |
            namespace=new&autoscale=true       | 1 | 5  | 412 | fit
            namespace=new&minFreePercent=50    | 4 | 1  | 412 | freeCapacity
            namespace=new&survive=zone         | 3 | 1  | 200 |
            namespace=new&survive=zone         | 4 | 1  | 412 | survive
            namespace=new&survive=node&autoscale=true | 4 | 1 | 200 |
            namespace=new&failOn=warning       | 1 | 0  | 412 | findings
                                               | 2 | 4  | 412 | fit
            autoscale=true                     | 2 | 4  | 200 |
            """)
    void eachCheckPassesAndFails(String query, Integer replicas, String cpu, int status, String failing) {
        String url = "/api/v1/gate?" + Objects.toString(query, "");
        Http.Reply reply = replicas == null
                ? service.http().get(url)
                : service.http().post(url, DEPLOYMENT.formatted(replicas, cpu, ""));

        assertThat(reply.status()).as(reply.text()).isEqualTo(status);
        assertThat(reply.json()
                        .get("checks")
                        .valueStream()
                        .filter(check -> !check.get("verdict").asText().equals("Pass")))
                .extracting(check -> check.get("name").asText())
                .isEqualTo(Stream.ofNullable(failing).toList());
    }

    @Test
    void aNewNodeWouldHaveToHoldANewDaemonSetToo() {
        String daemons = DEPLOYMENT
                .formatted(1, 2, "")
                .replace("Deployment", "DaemonSet")
                .replace("replicas: 1, ", "");
        Http.Reply reply = service.http()
                .post("/api/v1/gate?autoscale=true&namespace=new", daemons + "---\n" + DEPLOYMENT.formatted(1, 3, ""));

        assertThat(reply.status()).as(reply.text()).isEqualTo(412);
    }

    @Test
    void whatIsNotEvaluatedOrNotSentNeverPasses() {
        String foreign = DEPLOYMENT.formatted(1, 1, "schedulerName: other");

        assertThat(service.http().post("/api/v1/gate", foreign).status()).isEqualTo(503);
        assertThat(service.http()
                        .post("/api/v1/gate?allowUnchecked=true", foreign)
                        .status())
                .isEqualTo(200);
        assertThat(service.http()
                        .post("/api/v1/gate?skip=fit&survive=node", foreign)
                        .status())
                .isEqualTo(503);
        assertThat(service.http().post("/api/v1/gate", "").status()).isEqualTo(400);
        assertThat(service.http()
                        .post("/api/v1/gate", "{kind: ConfigMap, metadata: {name: a}}")
                        .status())
                .isEqualTo(400);
        assertThat(service.http()
                        .post("/api/v1/gate", foreign + "---\n" + foreign.replace("Deployment", "deployment"))
                        .status())
                .isEqualTo(422);
        assertThat(service.call("/gate?skip=source").status()).isEqualTo(400);
    }

    @Test
    void theSampleAndATimeoutNeverPass() {
        try (Service sample =
                Service.launch("PLIMSOLL_PLACEMENT_TIME_BUDGET=1ms").ready()) {
            assertThat(sample.call("/gate?skip=zones").status()).isEqualTo(503);
            assertThat(sample.get("/gate?allowSample=true&skip=zones")
                            .get("source")
                            .asText())
                    .isEqualTo("sample");
            // The native executable can check the sample alone within the millisecond.
            String farTooMuch = IntStream.range(0, 100)
                    .mapToObj(number -> DEPLOYMENT.formatted(5, "1m", "").replace("web", "web-" + number))
                    .collect(Collectors.joining("---\n"));
            JsonNode late = sample.http()
                    .post("/api/v1/gate?allowSample=true&skip=zones&survive=node", farTooMuch)
                    .json();
            assertThat(late.get("verdict").asText()).isEqualTo("Unknown");
            assertThat(late.get("checks"))
                    .filteredOn(check -> check.get("message").asText().contains("time limit was reached"))
                    .extracting(check -> check.get("name").asText())
                    .contains("fit", "survive");
        }
    }

    @Test
    void anOldSnapshotIsUnknownAndItsNamesStayText() throws Exception {
        Path file = Child.write(Child.folder("snapshot").resolve("cluster.yaml"), """
                kind: NodeList
                items:
                  - {metadata: {name: well}, status: {conditions: [{type: Ready, status: "True", lastHeartbeatTime: %s}]}}
                  - {metadata: {name: dead, labels: {topology.kubernetes.io/zone: "</failure>&\\"\\n::error::\\x01"}}}
                """.formatted(
                        Instant.now().minus(Duration.ofHours(2))));
        try (Service saved = Service.launch("PLIMSOLL_SNAPSHOT=" + file).ready()) {
            assertThat(saved.call("/gate?skip=zones").status()).isEqualTo(503);
            assertThat(saved.call("/gate?skip=zones&maxAgeSeconds=86400").status())
                    .isEqualTo(200);
            assertThat(saved.call("/gate?skip=zones&maxAgeSeconds=86400&minFreePercent=1")
                            .text())
                    .contains("pods are unknown");

            String url = saved.http().base() + "/api/v1/gate?maxAgeSeconds=86400";
            assertThat(given().accept("text/plain").get(url).asString().lines())
                    .first()
                    .isEqualTo("Fail (source: snapshot)");
            assertThat(given().accept("text/plain").get(url).asString().lines())
                    .noneMatch(line -> line.startsWith("::"));
            Document report = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(given().accept("application/xml").get(url).asInputStream());
            assertThat(report.getElementsByTagName("failure").item(0).getTextContent())
                    .contains("</failure>&\" ::error::");
        }
    }

    @Test
    void theDocumentedLinesPassAndFailAsTheyShould() throws IOException {
        String page = Files.readString(Path.of("docs/gate-a-deploy.md"));
        List<String> calls = Pattern.compile("curl [^\\n]*PLIMSOLL_TOKEN[^\\n]*\\\\\\n[^\\n]*")
                .matcher(page)
                .results()
                .map(MatchResult::group)
                .toList();
        String fromSnapshot = page.substring(page.lastIndexOf("```sh") + "```sh".length(), page.lastIndexOf("```"));
        String token = plane.api().serviceAccount("pipeline");
        plane.api().bind("pipeline", "plimsoll-gate");
        plane.api().grant("pipeline", "get, create, patch, update", "deployments");
        plane.api().grant("pipeline", "create", "pods");
        Path folder = Child.folder("pipeline");

        Child.write(folder.resolve("cluster.json"), plane.kubectl("get", "nodes,pods", "-A", "-o", "json"));
        assertThat(calls).hasSize(3);

        assertThat(run(calls.get(0), folder, token)).isZero();
        for (String script : List.of(calls.get(1), calls.get(2), fromSnapshot)) {
            Child.write(folder.resolve("manifests.yaml"), DEPLOYMENT.formatted(2, 1, ""));
            assertThat(run(script, folder, token)).as(script).isZero();
            Child.write(folder.resolve("manifests.yaml"), DEPLOYMENT.formatted(2, 5, ""));
            assertThat(run(script, folder, token)).as(script).isEqualTo(script.startsWith("curl") ? 22 : 1);
        }
        assertThat(folder.resolve("gate.xml")).content().contains("<failure", "Insufficient cpu");
    }

    private static int run(String script, Path folder, String token) {
        String local = script.replace("plimsoll gate", String.join(" ", Service.command()) + " gate");
        Map<String, String> environment = Map.of("PLIMSOLL_URL", service.http().base(), "PLIMSOLL_TOKEN", token);
        try (Child shell = new Child(List.of("sh", "-ec", "cd " + folder + "\n" + local), environment)) {
            return shell.exitCode();
        }
    }
}
