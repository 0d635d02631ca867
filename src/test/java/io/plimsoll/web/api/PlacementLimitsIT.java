package io.plimsoll.web.api;

import static io.plimsoll.lab.Child.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.lab.Child;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.Service;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The requests that a placement refuses, and the settings that affect one. All tests use the built-in sample. */
class PlacementLimitsIT {
    private static final String ROUTE = "/api/v1/placements";

    private static String job(String name, int replicas) {
        return "---\n{kind: Job, metadata: {name: %s}, spec: {parallelism: %d, template: {spec: {containers: [{name: app}]}}}}\n"
                .formatted(name, replicas);
    }

    @Test
    void invalidAndOversizedRequestsAreExplained() {
        try (Service service = Service.launch().ready()) {
            String many = IntStream.range(0, 3400)
                    .mapToObj(number -> job("j" + number, 0))
                    .collect(joining());

            assertProblem(service.http().post(ROUTE, "# nothing\n---\n"), 400, "empty");
            assertProblem(service.http().post(ROUTE, "kind: ConfigMap"), 400, "Rollout was found");
            assertProblem(
                    service.http().post(ROUTE + "?explain=yes", job("a", 1)), 400, "explain must be true or false");
            assertProblem(service.http().post(ROUTE + "?namespace=Shop", job("a", 1)), 400, "namespace");
            assertProblem(service.http().post(ROUTE, job("a", 20_000) + job("b", 1)), 413, "20001 replicas");
            assertProblem(service.http().post(ROUTE + "?explain=true", many), 413, "100000 node verdicts");
            String tolerant =
                    job("a", 1).replace("containers:", "tolerations: [" + "{key: a}, ".repeat(1000) + "], containers:");
            assertProblem(service.http().post(ROUTE, tolerant), 413, "the limit is 1000");
            String filler = "---\nkind: ConfigMap\nx: [" + ("[" + "a, ".repeat(10_000) + "],\n ").repeat(4) + "]\n";
            assertThat(service.post("/placements", filler.repeat(3) + job("a", 1))
                            .get("skipped"))
                    .as("the limit on values is for each object")
                    .hasSize(3);
            assertProblem(service.call("/namespaces/shop/pods/absent/placement"), 404, "shop/absent");
            assertThat(service.post("/placements", job("a", 20_000))
                            .at("/workloads/0/message")
                            .asText())
                    .contains("Too many pods");
        }
    }

    @Test
    void denseBodiesDoNotEndAProcessWithASmallHeap() {

        try (Service service = Service.on(
                        Service.commandWithHeap("134m"), Child.folder("home").resolve("no-kubeconfig"))
                .ready()) {
            String tolerant = job("a", 1)
                    .replace("containers:", "tolerations: [" + "{key: a}, ".repeat(110_000) + "], containers:");
            assertProblem(
                    service.http().post(ROUTE, tolerant.repeat(3)), 413, "\"tolerations\" has more than 10000 entries");

            // A kilobyte whose aliases expand to 90,000 maps, which is within every fixed limit.
            String aliases = job("a", 1)
                    .replace(
                            "containers:",
                            "a: &a [" + "{}, ".repeat(100) + "], b: &b [" + "*a, ".repeat(30) + "], c: ["
                                    + "*b, ".repeat(28) + "], containers:");
            String dense = job("a", 1)
                    .replace(
                            "containers:",
                            "a: [" + ("[" + "{a: b}, ".repeat(1000) + "], ").repeat(7) + "], containers:");
            List<CompletableFuture<Http.Reply>> replies = IntStream.range(0, 24)
                    .mapToObj(number -> CompletableFuture.supplyAsync(
                            () -> service.http().post(ROUTE, number % 2 == 0 ? aliases : dense),
                            task -> new Thread(task).start()))
                    .toList();

            assertThat(replies).map(reply -> reply.join().status()).isSubsetOf(200, 413, 429);
            service.post("/placements", dense);
            assertThat(service.get("/cluster").at("/memory/state").asText()).isEqualTo("Ok");
        }
    }

    @Test
    void requestsAboveTheConcurrencyLimitGetRetryAfter() {
        try (Service service =
                Service.launch("PLIMSOLL_PLACEMENT_CONCURRENCY=1").ready()) {
            Supplier<Http.Reply> call = () -> service.http().post(ROUTE, job("a", 5000));
            List<Http.Reply> replies = eventually()
                    .until(
                            () -> Stream.generate(
                                            () -> CompletableFuture.supplyAsync(call, task -> new Thread(task).start()))
                                    .limit(4)
                                    .toList()
                                    .stream()
                                    .map(CompletableFuture::join)
                                    .toList(),
                            burst -> burst.stream().anyMatch(reply -> reply.status() == 429));

            assertThat(replies).extracting(Http.Reply::status).containsOnly(200, 429);
            assertThat(replies).extracting(reply -> reply.header("Retry-After")).contains("1");
            call.get().ok();
        }
    }

    @Test
    void aRequestThatExceedsTheTimeBudgetGets503() {
        try (Service service =
                Service.launch("PLIMSOLL_PLACEMENT_TIME_BUDGET=1ms").ready()) {
            assertProblem(service.http().post(ROUTE, job("a", 5000)), 503, "plimsoll.placement.time-budget");
            assertThat(service.http()
                            .post(ROUTE, job("a", 1).repeat(5000) + "]")
                            .json()
                            .get("code")
                            .asText())
                    .as("the mistake at the end is not reached")
                    .isEqualTo("OutOfTime");
        }
    }

    @Test
    void settingsThatAreNotModelledAreReportedAsUnchecked() {
        Path config = Child.write(Child.folder("scheduler").resolve("config.yaml"), """
                kind: KubeSchedulerConfiguration
                extenders: [{urlPrefix: unused}]
                profiles: [{plugins: {multiPoint: {enabled: [{name: Coscheduling}]}, filter: {disabled: [{name: NodePorts}]}}}]
                """);
        try (Service service = Service.launch(
                        "PLIMSOLL_SCHEDULER_CONFIG_FILE=" + config,
                        "PLIMSOLL_KUBELET_DECLARED_ALL_FLAGS=--topology-manager-policy=single-numa-node --cpu-manager-policy=static --reserved-cpus=0")
                .ready()) {
            String guaranteed =
                    "{kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, resources: {limits: {cpu: 2, memory: 1Gi}}}]}}";

            assertThat(service.post("/placements", guaranteed)
                            .at("/workloads/0/unchecked")
                            .toString())
                    .contains("extenders", "Coscheduling", "disabled filters", "NUMA");
            assertThat(service.post("/placements", job("a", 1))
                            .at("/workloads/0/unchecked")
                            .toString())
                    .doesNotContain("NUMA");
        }
    }

    @Test
    void aWrongSchedulerConfigurationStopsTheStart() {
        Path config = Child.write(Child.folder("scheduler").resolve("config.yaml"), """
                kind: KubeSchedulerConfiguration
                profiles: [{pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: MostRequested}}}]}]
                """);
        try (Service service = Service.launch("PLIMSOLL_SCHEDULER_CONFIG_FILE=" + config)) {
            assertThat(service.process().exitCode()).isNotZero();
            assertThat(service.process().log())
                    .contains("plimsoll.scheduler.config-file", "scoringStrategy.type", "MostAllocated");
        }
    }

    private static void assertProblem(Http.Reply reply, int status, String detail) {
        assertThat(reply.status()).as(reply.text()).isEqualTo(status);
        assertThat(reply.json().get("detail").asText()).contains(detail);
    }
}
