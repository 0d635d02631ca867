package io.plimsoll.web.monitoring;

import static io.plimsoll.lab.Child.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.lab.Child;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.Service;
import io.plimsoll.web.monitoring.Prometheus.Sample;
import io.plimsoll.web.monitoring.Shipped.Query;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A real Prometheus scrapes the sample: one replica as the job "one", and two as the job "two". */
class PrometheusIT {
    private static final String RATE_INTERVAL = "1m";

    private static Service first;
    private static Service second;
    private static Prometheus prometheus;
    private static Instant now;

    @BeforeAll
    static void start() {
        Prometheus.find("prometheus");
        first = Service.launch("PLIMSOLL_SOURCE=sample", "PLIMSOLL_ENFORCE=dry-run");
        second = Service.launch("PLIMSOLL_SOURCE=sample", "PLIMSOLL_ENFORCE=dry-run");
        // A first scrape is slow, and might time out.
        Stream.of(first, second).forEach(replica -> replica.ready().http().get("/q/metrics"));
        prometheus = new Prometheus("""
                global: {scrape_interval: 1s, evaluation_interval: 1s}
                rule_files: ["%s"]
                scrape_configs:
                  - {job_name: one, metrics_path: /q/metrics, honor_labels: true, static_configs: [%s]}
                  - {job_name: two, metrics_path: /q/metrics, honor_labels: true, static_configs: [%2$s, %s]}
                """.formatted(Shipped.ruleFile(), target(first), target(second)));
        // rate() needs two samples.
        prometheus.awaitAny("""
                count(count_over_time(plimsoll_cache_synced[1m]) >= 2) == 3
                and count(plimsoll_replica:cache_stale_seconds:freshest) == 3
                and count(up == 1) == 3
                """);
        now = Instant.now();
    }

    /** With the labels that a ServiceMonitor adds. */
    private static String target(Service replica) {
        return """
                {targets: ["127.0.0.1:%d"],
                        labels: {namespace: plimsoll, service: plimsoll, endpoint: api, container: plimsoll, pod: p%1$d}}\
                """.formatted(replica.port());
    }

    @AfterAll
    static void stop() {
        if (prometheus != null) {
            prometheus.close();
        }
        Stream.of(first, second).filter(Objects::nonNull).forEach(Service::close);
    }

    @Test
    void ourSeriesFollowTheConventions() throws IOException, InterruptedException {
        // The default is OpenMetrics, which promtool does not read.
        HttpRequest scrape = HttpRequest.newBuilder(URI.create(first.http().base() + "/q/metrics"))
                .header("Accept", "text/plain")
                .build();
        List<String> ours = HttpClient.newHttpClient()
                .send(scrape, BodyHandlers.ofLines())
                .body()
                .filter(line -> line.matches("(# \\w+ )?plimsoll_.*"))
                .toList();

        assertThat(ours).contains("# TYPE plimsoll_nodes gauge");
        Prometheus.checkMetrics(ours.stream());
        assertThatThrownBy(
                        () -> Prometheus.checkMetrics(ours.stream().map(line -> line.replace("_bytes", "_kilobytes"))))
                .as("the check can fail")
                .hasMessageContaining("base unit");
    }

    @Test
    void noLabelOfOursClashesWithATargets() {
        assertThat(first.http().get("/q/metrics").text().lines())
                .filteredOn(line -> line.startsWith("plimsoll_"))
                .isNotEmpty()
                .noneMatch(line ->
                        line.matches(".*[{,](cluster|job|instance|namespace|service|endpoint|container|pod)=.*"));
    }

    @Test
    void everySelectorOfARuleOrAPanelFindsSeries() {
        List<String> selectors = Stream.concat(
                        Shipped.rules().stream().map(rule -> rule.get("expr").asText()),
                        Shipped.queries().stream().map(query -> query.on("one", RATE_INTERVAL)))
                .flatMap(expression -> matches("(plimsoll_[\\w:]+(\\{[^}]*})?)", expression))
                .distinct()
                .toList();

        assertThat(selectors)
                .contains("plimsoll_eviction_pods{state=\"Halted\"}")
                .allSatisfy(selector ->
                        assertThat(prometheus.query(selector, now)).as(selector).isNotEmpty());
    }

    @Test
    void theRulesUnitTestsUseOnlyLabelsThatAreReal() {
        assertThat(Shipped.yaml(Shipped.RULE_TESTS).findValuesAsText("series"))
                .isNotEmpty()
                .allSatisfy(series -> {
                    String selector = series.replaceAll("=\"[^\"]*\"", "!=\"\"").replace(",cluster!=\"\"", "");
                    assertThat(prometheus.query(selector, now)).as(selector).isNotEmpty();
                });
    }

    @Test
    void everyRuleEvaluatesAndTwoReplicasRaiseEachOfTheSamplesAlertsOnce() {
        eventually()
                .untilAsserted(() -> assertThat(prometheus.get("rules").findValuesAsText("health"))
                        .hasSameSizeAs(Shipped.rules())
                        .containsOnly("ok"));
        prometheus.awaitAny("count(count by (job) (ALERTS{alertname='PlimsollAllocatableDrift'})) == 2");

        assertThat(prometheus.query("ALERTS{job='two'}", Instant.now()))
                .map(Sample::labels)
                .map(labels -> labels.get("alertname") + " "
                        + Stream.of("node", "zone", "workload", "pool")
                                .map(labels::get)
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(""))
                .containsExactlyInAnyOrder(
                        "PlimsollNodeReadyButUnusable general-a4",
                        "PlimsollNodeReadyButUnusable general-b5",
                        "PlimsollNodeReadyButUnusable general-c3",
                        "PlimsollNodeReadyButUnusable gpu-b1",
                        "PlimsollZoneDisrupted north-d",
                        "PlimsollEvictionsHalted north-d",
                        "PlimsollEvictionsImminent north-c",
                        "PlimsollAllocatableDrift general-b4",
                        "PlimsollWorkloadFailing gateway",
                        "PlimsollWorkloadFailing checkout",
                        "PlimsollPoolCannotGrow gpu");
    }

    @ParameterizedTest
    @MethodSource("io.plimsoll.web.monitoring.Shipped#queries")
    void aPanelShowsTheSameWithTwoReplicasAsWithOne(Query query) {
        List<Sample> one = prometheus.query(query.on("one", RATE_INTERVAL), now);
        List<Sample> two = prometheus.query(query.on("two", RATE_INTERVAL), now);

        List<String> inLegend = matches("\\{\\{(\\w+)}}", query.legend()).toList();
        assertThat(one).anyMatch(sample -> sample.labels().keySet().containsAll(inLegend));
        if (query.perReplica()) {
            assertThat(two).hasSize(2 * one.size());
        } else {
            assertThat(rounded(two)).containsExactlyInAnyOrderElementsOf(rounded(one));
        }
    }

    /**
     * Many values in the sample are zero, which would hide double counting. So here every real series gets growing
     * values.
     */
    @Test
    void noPanelCountsASecondReplicaOrOneThatIsStaleOrUnsynced() {
        List<Sample> real = prometheus.query("{job='one', __name__=~'plimsoll_[a-z_]+'}", now);
        List<Map<String, String>> input = new ArrayList<>();
        input.addAll(replica(real, "one", "b", 1, 0));
        input.addAll(replica(real, "two", "a-stale", 7, 90));
        input.addAll(replica(real, "two", "b", 1, 0));
        input.addAll(replica(real, "two", "c", 1, 0));
        input.addAll(replica(real, "three", "b", 1, 0));
        for (String name : List.of("plimsoll_cache_synced", "plimsoll_cache_stale_seconds")) {
            input.add(Map.of("series", name + "{job='three',instance='a-unsynced'}", "values", "0x10"));
        }
        List<Map<String, String>> noDifference = Shipped.queries().stream()
                .filter(query -> !query.perReplica())
                .flatMap(query -> Stream.of("two", "three")
                        .map(job -> "((%1$s) or (%2$s)) unless ((%1$s) == (%2$s)) or absent(%1$s)"
                                .formatted(query.on("one", "5m"), query.on(job, "5m"))))
                .map(difference -> Map.of("expr", difference, "eval_time", "10m"))
                .toList();
        JsonNode tests = Http.JSON.valueToTree(Map.of(
                "tests", List.of(Map.of("interval", "1m", "input_series", input, "promql_expr_test", noDifference))));

        Prometheus.testRules(Child.write(Child.folder("panels").resolve("tests.json"), tests.toString()));
    }

    private static List<Map<String, String>> replica(
            List<Sample> real, String job, String instance, int factor, int staleSeconds) {
        List<Map<String, String>> input = new ArrayList<>();
        for (Sample sample : real) {
            String labels = sample.labels().entrySet().stream()
                    .filter(label -> !label.getKey().matches("job|instance"))
                    .map(label -> "%s='%s'".formatted(label.getKey(), label.getValue()))
                    .collect(joining(","));
            // Far enough from zero that a timestamp is in the future.
            String values = switch (sample.labels().get("__name__")) {
                case "plimsoll_cache_synced" -> "1x10";
                case "plimsoll_cache_stale_seconds" -> staleSeconds + "x10";
                default -> "%d+%dx10".formatted(factor * (1000 + input.size()), factor * 60);
            };
            input.add(
                    Map.of("series", "{job='%s',instance='%s',%s}".formatted(job, instance, labels), "values", values));
        }
        return input;
    }

    /** The order in which values are added changes the last digits of their sum. */
    private static List<String> rounded(List<Sample> samples) {
        return samples.stream()
                .map(sample -> "%s %.9g".formatted(sample.labels(), sample.value()))
                .toList();
    }

    private static Stream<String> matches(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
    }
}
