package io.plimsoll.web.access;

import static io.plimsoll.lab.Child.eventually;
import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.lab.Api;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.Service;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who may call what, with the shipped roles and tokens from the real API server. */
class AccessIT {
    private static final Map<String, String> TOKENS = new HashMap<>(Map.of("bad", "not-a-known-token"));

    private static ControlPlane plane;
    private static Api api;
    private static Service service;

    @BeforeAll
    static void start() {
        plane = ControlPlane.start();
        api = plane.api();
        api.readyNode("worker");
        TOKENS.put("unbound", api.serviceAccount("unbound"));
        for (String role : List.of("viewer", "gate", "metrics")) {
            TOKENS.put(role, api.serviceAccount(role));
            api.bind(role, "plimsoll-" + role);
        }
        service = Service.deployedOn(plane, "QUARKUS_LOG_LEVEL=DEBUG");
    }

    @AfterAll
    static void stop() {
        if (service != null) {
            service.close();
            plane.close();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # path                                | none | bad | unbound | viewer | gate | metrics
            /q/health/ready                       | 200  | 200 | 200     | 200    | 200  | 200
            /api/v1/nodes                         | 401  | 401 | 403     | 200    | 403  | 403
            /api/v1/nodes/worker/readiness        | 401  | 401 | 403     | 200    | 403  | 403
            /api/v1/nodes/absent                  | 401  | 401 | 403     | 404    | 403  | 403
            /api/v1/calculations/allocatable      | 401  | 401 | 403     | 200    | 200  | 403
            /api/v1/queue                         | 401  | 401 | 403     | 200    | 403  | 403
            /q/metrics                            | 401  | 401 | 403     | 200    | 403  | 200
            /q/openapi                            | 401  | 401 | 403     | 200    | 403  | 403
            /not-yet-a-route                      | 401  | 401 | 403     | 404    | 403  | 403
            /q/health/../../api/v1/nodes          | 401  | 401 | 403     | 200    | 403  | 403
            /api/v1/calculations/%2e%2e/nodes     | 401  | 401 | 403     | 200    | 403  | 403
            /api/v1/calculations/..;/nodes        | 401  | 401 | 403     | 404    | 404  | 403
            """)
    void eachRoleOpensItsRoutes(String path, int none, int bad, int unbound, int viewer, int gate, int metrics) {
        List<Integer> statuses = Stream.of("none", "bad", "unbound", "viewer", "gate", "metrics")
                .map(caller -> call(TOKENS.get(caller), path).status())
                .toList();

        assertThat(statuses).containsExactly(none, bad, unbound, viewer, gate, metrics);
        assertThat(service.process().log()).doesNotContain(TOKENS.values());
    }

    @Test
    void aRefusalIsAProblemThatTellsNothingOfTheCluster() {
        Http.Reply anonymous = call(null, "/api/v1/nodes");

        assertThat(anonymous.header("WWW-Authenticate")).isEqualTo("Bearer");
        assertThat(anonymous.header("Content-Type")).isEqualTo("application/problem+json");
        assertThat(anonymous.header("Plimsoll-Source")).isNull();
        assertThat(call(TOKENS.get("unbound"), "/api/v1/zones")
                        .json()
                        .get("detail")
                        .asText())
                .contains("system:serviceaccount:default:unbound may not get zones.plimsoll.io");
        assertThat(call(TOKENS.get("unbound"), "/api/v1/namespaces/metrics/pods/a/placement")
                        .text())
                .contains("may not get pods.plimsoll.io");
    }

    @Test
    void aGroupsRoleCountsAndStopsCountingWhenRevoked() {
        String bindings = "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings";
        String token = api.token("plimsoll", "plimsoll");
        api.create(bindings, """
                metadata: {name: group}, roleRef: {kind: ClusterRole, name: plimsoll-viewer},
                subjects: [{kind: Group, name: "system:serviceaccounts:plimsoll"}]
                """);
        eventually().until(() -> call(token, "/api/v1/zones").status() == 200);

        api.delete(bindings + "/group");

        eventually().until(() -> call(token, "/api/v1/zones").status() == 403);
    }

    @Test
    void aReviewThatFailsIsANo() {
        String mayNotReview = api.serviceAccount("no-reviews");
        try (Service blind = Service.on(
                        ControlPlane.kubeconfig(plane.port(), mayNotReview),
                        "PLIMSOLL_SOURCE=sample",
                        "PLIMSOLL_AUTH=kubernetes")
                .ready()) {
            Http.Reply reply = blind.http().withToken(TOKENS.get("viewer")).get("/api/v1/nodes");

            assertThat(reply.status()).isEqualTo(503);
            assertThat(reply.text()).contains("access is refused", "own account may not create TokenReviews");
            assertThat(blind.process().log()).contains("HTTP 403").doesNotContain(TOKENS.get("viewer"));
        }
    }

    @Test
    void callersWhoQueueForAFrozenServerAreAllRefused() {
        plane.server().signal("STOP");
        try {
            // If these ran one after another, the client would time out.
            List<CompletableFuture<Integer>> replies = IntStream.range(0, 40)
                    .mapToObj(number -> CompletableFuture.supplyAsync(
                            () -> call("token-" + number, "/api/v1/nodes").status(), task -> new Thread(task).start()))
                    .toList();

            assertThat(replies).extracting(CompletableFuture::join).containsOnly(503);
        } finally {
            plane.server().signal("CONT");
        }
        eventually().until(() -> call(TOKENS.get("viewer"), "/api/v1/cluster").status() == 200);
    }

    @Test
    void beyondLoopbackTokensAreTheDefault() {
        try (Service exposed = Service.on(
                        plane.shippedKubeconfig(), "QUARKUS_HTTP_HOST=0.0.0.0", "PLIMSOLL_KUBELET_ACCESS=off")
                .ready()) {
            assertThat(exposed.call("/nodes").status()).isEqualTo(401);
        }
    }

    @Test
    void onLoopbackAForeignHostIsRefused() {
        try (Service local = Service.launch().ready()) {
            Map.of(
                            "localhost:8080",
                            200,
                            "[::1]",
                            200,
                            "127.0.0.1",
                            200,
                            "rebound.example",
                            403,
                            "127.0.0.1.example",
                            403)
                    .forEach((host, status) -> given().header("Host", host)
                            .get(local.http().base() + "/api/v1/zones")
                            .then()
                            .statusCode(status));
        }
    }

    private static Http.Reply call(String token, String path) {
        Http caller = service.http().withToken(token);
        return path.endsWith("allocatable") ? caller.post(path, "capacity: {cpu: 1}") : caller.get(path);
    }
}
