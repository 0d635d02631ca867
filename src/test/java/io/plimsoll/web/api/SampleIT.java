package io.plimsoll.web.api;

import static io.restassured.RestAssured.get;
import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.lab.Http;
import io.quarkus.test.junit.QuarkusIntegrationTest;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The routes' conventions, on the built-in sample. */
@QuarkusIntegrationTest
@Isolated("Quarkus sets system properties for the service that it starts")
class SampleIT {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            verdict=NotReady                                     | edge-d1 edge-d2 edge-d3 general-a4 general-b5 general-c1 general-c2 general-c3 gpu-b1
            verdict=Unknown                                      | batch-c2
            zone=north-a&pool=batch                              | batch-a1 batch-a2
            pool=&zone=north-b                                   | control-plane-b
            labelSelector=karpenter.sh/nodepool in (db,gpu)&zone=north-c | db-c1 gpu-c1
            """)
    void filtersCombine(String query, String names) {
        assertThat(get("/api/v1/nodes?" + query).jsonPath().getList("items.name", String.class))
                .containsExactly(names.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource({"nodes, name, 7", "pools, pool, 2", "nodes, name, 34", "zones, zone, 1"})
    void pagesAddUpToTheWholeList(String list, String key, int limit) {
        List<String> paged = new ArrayList<>();
        String token = "";
        while (token != null) {
            JsonPath page = get("/api/v1/{list}?limit={limit}&continue={token}", list, limit, token)
                    .jsonPath();
            assertThat(page.getList("items")).hasSizeBetween(1, limit);
            paged.addAll(page.getList("items." + key));
            token = page.getString("continue");
        }

        assertThat(paged).isSorted().isEqualTo(get("/api/v1/" + list).jsonPath().getList("items." + key));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET    | /api/v1/nodes?verdic=Ready       | 400 | Unknown query parameter "verdic"
            GET    | /api/v1/nodes?zone=a&zone=b      | 400 | more than once
            GET    | /api/v1/nodes?verdict=ready      | 400 | [Ready, NotReady, Unknown]
            GET    | /api/v1/nodes?limit=-1           | 400 | limit must be a whole number
            GET    | /api/v1/nodes?continue=abc       | 400 | not a token
            GET    | /api/v1/nodes?labelSelector=a in | 400 | labelSelector: expected "("
            GET    | /api/v1/nodes/absent/swap        | 404 | no node named "absent"
            GET    | /api/v1/pods?problem=Broken    | 400 | CrashLoop
            GET    | /api/v1/pods?owner=web           | 400 | such as Deployment/web
            GET    | /api/v1/namespaces/a/pods/b    | 404 | no pod "a/b"
            GET    | /api/v1/workloads?kind=service   | 400 | kind must be deployment
            GET    | /api/v1/namespaces/a/workloads/sts/b | 404 | no StatefulSet "a/b"
            GET    | /api/v1/history?since=yesterday  | 400 | since must be an RFC 3339 time, or an age
            GET    | /api/v1/history?since=1h&until=2h | 400 | is later than until
            GET    | /api/v1/zones/absent             | 404 | no zone named "absent"
            GET    | /api/v2/nodes                    | 404 | no such route
            DELETE | /api/v1/nodes/db-a1              | 405 | does not take that method
            """)
    void aMistakeIsAProblemThatNamesIt(String method, String url, int status, String detail) {
        Response reply = given().request(method, url);

        assertThat(reply.statusCode()).isEqualTo(status);
        assertThat(reply.contentType()).isEqualTo("application/problem+json");
        assertThat(reply.jsonPath().getString("detail")).contains(detail);
    }

    @ParameterizedTest
    @CsvSource({"Deployment/payments", "ReplicaSet/payments-69f4d"})
    void podsAreSelectedByTheirWorkloadOrTheirOwnController(String owner) {
        assertThat(get("/api/v1/pods?owner=" + owner).jsonPath().getList("items.name", String.class))
                .containsExactly("payments-69f4d-k8x2w", "payments-69f4d-v5nqh");
    }

    @Test
    void evictionsArePagedAndTheirTotalsAreNot() {
        JsonPath whole = get("/api/v1/evictions?state=Scheduled&namespace=shop").jsonPath();
        JsonPath first =
                get("/api/v1/evictions?state=Scheduled&namespace=shop&limit=1").jsonPath();
        JsonPath rest = get("/api/v1/evictions?state=Scheduled&namespace=shop&continue=" + first.getString("continue"))
                .jsonPath();

        assertThat(whole.getList("items"))
                .hasSizeGreaterThan(1)
                .hasSize(whole.getInt("workloads.pods.sum()"))
                .isEqualTo(Stream.concat(first.getList("items").stream(), rest.getList("items").stream())
                        .toList());
        assertThat(rest.getList("workloads")).isEqualTo(whole.getList("workloads"));
        assertThat(get("/api/v1/evictions?zone=north-a").jsonPath().getList("items"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "pods?problem=any",
        "pods?node=general-a1",
        "workloads?unhealthy",
        "workloads?kind=deploy",
        "findings?severity=warning",
        "history?since=1h"
    })
    void aFilteredListIsPagedToo(String list) {
        JsonPath first = get("/api/v1/" + list + "&limit=2").jsonPath();
        JsonPath rest = get("/api/v1/" + list + "&continue=" + first.getString("continue"))
                .jsonPath();

        assertThat(Stream.concat(first.getList("items").stream(), rest.getList("items").stream())
                        .toList())
                .hasSizeGreaterThan(2)
                .isEqualTo(get("/api/v1/" + list).jsonPath().getList("items"));
    }

    /** This calls every route, so a new one cannot go untested in the native executable. */
    @Test
    void everyRouteGivesItsDocumentedExampleAndTakesItsDocumentedParameters() {
        JsonNode openApi = Http.parse(get("/q/openapi?format=json").asString());
        assertThat(openApi.get("paths")).isNotEmpty();
        openApi.get("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, operation) -> {
                    if (operation.at("/responses/200/content").has("text/event-stream")) {
                        return; // It never ends. ChangesIT listens to it.
                    }
                    assertThat(operation.at("/responses/200/content/application~1json/schema"))
                            .as("the schema of %s", path)
                            .isNotEmpty();
                    JsonNode example = operation.at("/responses/200/content/application~1json/examples/sample");
                    String url = example.path("summary").asText();
                    assertThat(url)
                            .as("the example of %s", path)
                            .matches(path.replaceAll("\\{\\w+}", "[^/]+") + "(\\?.*)?");
                    JsonNode body =
                            resolve(openApi, operation.path("requestBody")).at("/content/application~1json/example");

                    Response reply = body.isMissingNode()
                            ? get(url)
                            : given().body(body.toString()).post(url);
                    Response probed = given().queryParam("unknown", "1").request(method, url);

                    assertThat(abridgedAs(example, Http.parse(reply.asString())))
                            .as(url)
                            .isEqualTo(example.get("value"));
                    assertThat(probed.jsonPath().getString("detail"))
                            .endsWith("takes " + queryParameters(openApi, operation) + ".");
                }));
    }

    @Test
    void metricsCoverTheFourAnswersAndTheCache() {
        assertThat(get("/q/metrics").asString().replace(",}", "}").lines())
                .contains(
                        "plimsoll_nodes{pool=\"general\",verdict=\"NotReady\",zone=\"north-c\"} 3.0",
                        "plimsoll_node_signal_failing{node=\"gpu-b1\",signal=\"Devices\"} 1.0",
                        "plimsoll_resource_allocatable{pool=\"db\",resource=\"cpu\",zone=\"north-a\"} 14.0",
                        "plimsoll_node_allocatable_unexplained{node=\"general-b4\",resource=\"memory\"} 2.147483648E9",
                        "plimsoll_swap_limits_bytes{pool=\"batch\",zone=\"north-b\"} 6.442450944E9",
                        "plimsoll_zone_unhealthy_nodes{region=\"north\",zone=\"north-c\"} 3.0",
                        "plimsoll_cache_objects{kind=\"Node\"} 34.0",
                        "plimsoll_cache_synced 1.0");
    }

    @ParameterizedTest
    @CsvSource({"live", "ready", "started"})
    void theProbesAreUp(String probe) {
        assertThat(get("/q/health/" + probe).jsonPath().getString("status")).isEqualTo("UP");
    }

    private static JsonNode abridgedAs(JsonNode example, JsonNode answer) {
        Matcher abridged = Pattern.compile("Only the first of the (\\w+) is shown.")
                .matcher(example.path("description").asText());
        if (abridged.matches()) {
            JsonNode first = answer.get(abridged.group(1)).get(0);
            ((ObjectNode) answer).putArray(abridged.group(1)).add(first);
        }
        // The heap's figures differ from run to run.
        if (answer.path("memory") instanceof ObjectNode memory && memory.has("heapBytes")) {
            List.of("heapBytes", "usedBytes", "headroomBytes")
                    .forEach(figure -> memory.set(figure, example.at("/value/memory/" + figure)));
        }
        return answer;
    }

    private static String queryParameters(JsonNode openApi, JsonNode operation) {
        String names = operation
                .path("parameters")
                .valueStream()
                .map(parameter -> resolve(openApi, parameter))
                .filter(parameter -> parameter.get("in").asText().equals("query"))
                .map(parameter -> parameter.get("name").asText())
                .collect(Collectors.joining(", "));
        return names.isEmpty() ? "none" : names;
    }

    private static JsonNode resolve(JsonNode openApi, JsonNode node) {
        return node.has("$ref") ? openApi.at(node.get("$ref").asText().substring(1)) : node;
    }
}
