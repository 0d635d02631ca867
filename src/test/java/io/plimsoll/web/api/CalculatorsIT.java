package io.plimsoll.web.api;

import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.Recorded;
import io.quarkus.test.junit.QuarkusIntegrationTest;
import io.restassured.response.Response;
import java.io.ByteArrayInputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@QuarkusIntegrationTest
@Isolated("Quarkus sets system properties for the service that it starts")
class CalculatorsIT {
    private static final String SWAP_NODE = "nodeMemory: 4Gi\nnodeSwap: 2Gi\n";

    static Stream<Named<JsonNode>> recordedAllocatable() {
        return Recorded.named("allocatable");
    }

    @ParameterizedTest
    @MethodSource("recordedAllocatable")
    void allocatableIsWhatTheKubeletReported(JsonNode recorded) {
        ObjectNode request = recorded.<ObjectNode>deepCopy().retain("capacity", "kubeletConfig", "flags", "configFile");
        request.withObjectProperty("capacity").remove("pods");

        Response reply = post("allocatable", request.toString());

        assertThat(reply.statusCode()).as(reply.asString()).isEqualTo(recorded.has("refused") ? 422 : 200);
        JsonNode resources = Http.parse(reply.asString()).path("resources");
        assertThat(resources).hasSameSizeAs(recorded.path("allocatable"));
        recorded.path("allocatable")
                .forEachEntry((name, quantity) -> assertThat(
                                resources.get(name).get("allocatable").decimalValue())
                        .as(name)
                        .isEqualByComparingTo(Recorded.amount(name, quantity.asText())));
    }

    static Stream<Named<JsonNode>> recordedSwap() {
        return Recorded.named("swap");
    }

    @ParameterizedTest
    @MethodSource("recordedSwap")
    void swapIsWhatTheKubeletGave(JsonNode recorded) {
        ObjectNode request = recorded.<ObjectNode>deepCopy().retain("nodeMemory", "nodeSwap", "kubeletConfig", "pod");

        JsonNode answer = Http.parse(post("swap", request.toString()).asString());

        Map<String, JsonNode> limits = new HashMap<>();
        answer.path("containers").forEach(row -> limits.put(row.get("container").asText(), row.get("limit")));
        assertThat(Http.JSON.<JsonNode>valueToTree(limits))
                .as(answer.toString())
                .isEqualTo(recorded.get("limits"));
        assertThat(answer.get("qosClass")).isEqualTo(recorded.get("qosClass"));
    }

    @Test
    void filesCanBePastedAsTextInAnyEncodingUnderAnyContentType() {
        String body = SWAP_NODE + """
                kubeletConfig: |
                  kind: InitConfiguration
                  ---
                  kind: KubeletConfiguration
                  memorySwap: {swapBehavior: LimitedSwap}
                pod: |
                  kind: Service
                  ---
                  kind: Deployment
                  spec: {template: {spec: {containers: [{name: app, resources: {requests: {memory: 1Gi}}}]}}}
                """;

        Response reply =
                given().contentType("image/png").body(body.getBytes(UTF_16)).post("/api/v1/calculations/swap");

        assertThat(reply.jsonPath().getLong("containers[0].limit")).isEqualTo(512L << 20);
        assertThat(reply.jsonPath().getString("warnings")).contains("failSwapOn");
        assertThat(reply.header("Plimsoll-Source")).isNull();
    }

    @Test
    void aMisspeltFieldOfTheBodyIsPointedOut() {
        assertThat(post("allocatable", "{capacity: {cpu: 1}, flag: --max-pods=1}")
                        .jsonPath()
                        .getString("warnings"))
                .contains("\"flag\" is ignored");
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments("allocatable", "", 400, "the body is empty"),
                arguments("allocatable", "[]", 400, "must be an object"),
                arguments("allocatable", "capacity: {}", 400, "at least one resource"),
                arguments(
                        "allocatable", "capacity: {memory: 16GB}", 400, "capacity.memory: \"16GB\" is not a quantity"),
                arguments("allocatable", "capacity: {memory: 1e30}", 400, "63 bits"),
                arguments("allocatable", "{\"capacity\": {\"cpu\": 1e99999999999}}", 400, "not a quantity"),
                arguments("allocatable", "capacity: {cpu: 1}\nkubeletConfig: 'a: [b'", 400, "kubeletConfig, line 1"),
                arguments(
                        "allocatable",
                        "capacity: {cpu: 1}\nkubeletConfig: {kind: Pod}",
                        422,
                        "They were expected in a KubeletConfiguration"),
                arguments("allocatable", "capacity: {cpu: 1}\nflags: --max-pods='1", 400, "never closed"),
                arguments("allocatable", "{\"x\": [" + "{},".repeat(250_000) + "{}]}", 413, "10000 entries"),
                arguments("allocatable", "x:\n" + "- {}\n".repeat(250_000), 413, "10000 entries"),
                arguments("allocatable", "[".repeat(300), 413, "200 levels"),
                arguments("swap", "nodeMemory: 0\nnodeSwap: 0", 400, "nodeMemory must be above zero"),
                arguments("swap", SWAP_NODE, 400, "pod is missing"),
                arguments("swap", SWAP_NODE + "pod: {spec: {containers: []}}", 422, "at least one container"));
    }

    @ParameterizedTest(name = "{3}")
    @MethodSource("mistakes")
    void aMistakeGetsAnErrorThatNamesIt(String route, String body, int status, String detail) {
        Response reply = post(route, body);

        assertThat(reply.statusCode()).isEqualTo(status);
        assertThat(reply.contentType()).isEqualTo("application/problem+json");
        assertThat(reply.jsonPath().getString("detail")).contains(detail);
    }

    @Test
    void aBodyMayHaveEightMebibytesAndNoMore() {
        String start = "{\"capacity\": {\"cpu\": 1}}";
        String largest = start + " ".repeat((8 << 20) - start.length());
        byte[] tooLarge = (largest + " ").getBytes(UTF_8);

        assertThat(post("allocatable", largest).statusCode()).isEqualTo(200);
        assertThat(post("allocatable", largest + " ").jsonPath().getString("detail"))
                .contains("8 MiB");
        given().body(new ByteArrayInputStream(tooLarge))
                .post("/api/v1/calculations/allocatable")
                .then()
                .statusCode(413);
    }

    private static Response post(String calculator, String body) {
        return given().body(body.getBytes(UTF_8)).post("/api/v1/calculations/" + calculator);
    }
}
