package io.plimsoll.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.lab.Api;
import io.plimsoll.lab.Child;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.Service;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** All measurements at one size, on one real API server. A step that fails is reported, and the next one runs. */
final class Run {
    private static final int READERS = 64;
    private static final int ROUNDS = 30;
    private static final int HEAVY_ROUNDS = 3;
    private static final double NO_TARGET = Double.NaN;
    private static final int SHIPPED_LIMIT_MEBIBYTES = 512;
    private static final Duration CROWD = Duration.ofSeconds(30);
    private static final Duration LONGEST_LAG = Duration.ofMinutes(1);
    private static final Duration LONGEST_RELIST = Duration.ofMinutes(4);

    /** A request is not repeated once its rounds have taken this long. */
    private static final Duration ENOUGH = Duration.ofSeconds(6);

    private static final String SIMULATIONS = "/api/v1/simulations";
    private static final String LOSE_A_ZONE = "{loseZones: [zone-0], nodesDeleted: true}";
    private static final String SURVIVE = "/api/v1/gate?allowUnchecked=true&survive=";

    private interface Step {
        void run() throws InterruptedException;
    }

    private final ControlPlane plane;
    private final Fleet fleet;
    private final Churn churn;
    private final Report report;
    private SchedulerFigures scheduler = SchedulerFigures.UNKNOWN;
    private Service service;
    private Client client;

    Run(ControlPlane plane, Fleet fleet, Churn churn, Report report) {
        this.plane = plane;
        this.fleet = fleet;
        this.churn = churn;
        this.report = report;
    }

    void measure(List<String> command, int churnMinutes) throws InterruptedException {
        attempt("kube-scheduler", this::scheduler);
        try (Service started = Service.on(
                command,
                plane.shippedKubeconfig(),
                "PLIMSOLL_KUBELET_ACCESS=off",
                "PLIMSOLL_KUBELET_DECLARED_ALL_FLAGS=--kube-reserved=cpu=100m,memory=1Gi --eviction-hard=memory.available<1Gi",
                "PLIMSOLL_NODE_CONTROLLER_NODE_MONITOR_GRACE_PERIOD=24h")) {
            service = started;
            client = new Client(service.http().base());
            if (!attempt("time to ready", this::start)) {
                return;
            }
            lightRequests();
            double resident = Memory.of(service.process()).resident();
            report.note("resident memory, MiB", resident);
            report.judge(
                    "resident memory / kube-scheduler's",
                    resident / scheduler.memory().resident(),
                    0.05);
            heavyRequests();
            peak("after the heavy requests");
            whileItRuns("heavy traffic", this::crowd);
            if (churnMinutes > 0) {
                whileItRuns("churn", () -> churn(churnMinutes));
            }
            whileItRuns("relist", this::relist);
            peak("of the whole run");
        }
    }

    private void scheduler() {
        scheduler = SchedulerFigures.measure(plane, ROUNDS, Fleet::candidate);
        report.note("kube-scheduler: time to ready, ms", scheduler.readyMillis());
        report.note("kube-scheduler: one placement, ms", scheduler.placementMillis());
        report.note("kube-scheduler: resident memory, MiB", scheduler.memory().resident());
        report.note("kube-scheduler: peak memory, MiB", scheduler.memory().peak());
    }

    private void start() {
        double millis = Samples.of(1, round -> service.ready()).median();
        report.keepTime("time to ready", millis);
        report.note("time to ready, ms", millis);
        report.judge("time to ready / kube-scheduler's", millis / scheduler.readyMillis(), 0.8);
        assertThat(service.get("/cluster").get("pods").asInt()).isEqualTo(fleet.nodes() * Fleet.PODS_PER_NODE);
    }

    private void lightRequests() throws InterruptedException {
        double placement = time("one placement", ROUNDS, NO_TARGET, this::place);
        report.judge("one placement / kube-scheduler's", placement / scheduler.placementMillis(), 0.08);
        time(
                "one ledger",
                ROUNDS,
                NO_TARGET,
                round -> get("/api/v1/nodes/" + Fleet.nodeName(round % fleet.nodes()) + "/allocatable"));
        time("all nodes", ROUNDS, NO_TARGET, round -> get("/api/v1/nodes"));
        time("metrics scrape", ROUNDS, 250, round -> get("/q/metrics"));
        attempt(
                "series",
                () -> report.note("series of ours", (double) service.http()
                        .get("/q/metrics")
                        .text()
                        .lines()
                        .filter(line -> line.startsWith("plimsoll_"))
                        .count()));
    }

    private void place(int round) {
        JsonNode answer = service.post("/placements", "---\n{" + Fleet.candidate(round, "default-scheduler") + "}");
        assertThat(answer.get("fits").asBoolean()).isTrue();
    }

    private void heavyRequests() throws InterruptedException {
        time("broken pods", HEAVY_ROUNDS, 1000, round -> get("/api/v1/pods?problem=any"));
        time("findings", HEAVY_ROUNDS, NO_TARGET, round -> get("/api/v1/findings"));
        double loss = time(
                "loss of a zone, Nodes deleted", HEAVY_ROUNDS, 4000, round -> client.demand(SIMULATIONS, LOSE_A_ZONE));
        if (!Double.isNaN(loss)) {
            attempt("size of the loss", () -> {
                JsonNode answer = service.post("/simulations", LOSE_A_ZONE);
                report.note(
                        "pods displaced with a zone", answer.get("displaced").asInt());
                report.note("of them without room", answer.get("pending").asInt());
                report.note("of them replaced", answer.get("replaced").size());
            });
        }
        time(
                "loss of a zone, Nodes kept",
                HEAVY_ROUNDS,
                4000,
                round -> client.demand(SIMULATIONS, "{loseZones: [zone-0]}"));
        String hundred = IntStream.range(0, Math.min(100, fleet.nodes()))
                .mapToObj(Fleet::nodeName)
                .collect(Collectors.joining(","));
        time(
                "upgrade of 100 nodes",
                HEAVY_ROUNDS,
                5000,
                round -> client.demand(
                        "/api/v1/plans/upgrade", "{labelSelector: 'kubernetes.io/hostname in (" + hundred + ")'}"));
        time("gate with survive=node", HEAVY_ROUNDS, 10_000, round -> get(SURVIVE + "node"));
        time("gate with survive=zone", HEAVY_ROUNDS, 10_000, round -> get(SURVIVE + "zone"));
    }

    private void peak(String when) {
        double peak = Memory.of(service.process()).peak();
        report.judge("peak memory " + when + ", MiB", peak, SHIPPED_LIMIT_MEBIBYTES);
        report.judge(
                "peak memory " + when + " / kube-scheduler's",
                peak / scheduler.memory().peak(),
                0.065);
    }

    /** Readers that send requests continuously, while two other callers keep simulating the loss of a zone. */
    private void crowd() throws InterruptedException {
        Requests reads = new Requests();
        Requests probes = new Requests();
        Requests simulations = new Requests();
        try (Load load = new Load()) {
            for (int reader = 0; reader < READERS; reader++) {
                int offset = reader * 77;
                load.repeat(Duration.ZERO, round -> reads.send(readPath(offset + round), null));
            }
            for (int caller = 0; caller < 2; caller++) {
                // A caller that is refused at once must not become a source of load of its own.
                load.repeat(Duration.ofMillis(200), round -> simulations.send(SIMULATIONS, LOSE_A_ZONE));
            }
            load.repeat(
                    Duration.ofMillis(50),
                    round -> probes.send("/q/health/" + (round % 2 == 0 ? "live" : "ready"), null));
            Load.pause(CROWD);
        }
        report.note("heavy traffic: reads a second", (double) reads.times.count() / CROWD.toSeconds());
        spread("heavy traffic: a read", reads.times, NO_TARGET);
        spread("heavy traffic: a health probe", probes.times, 100);
        report.note("heavy traffic: simulations", simulations.times.count());
        report.judge("heavy traffic: simulations refused or failed", simulations.failed.get(), 0);
        report.note("heavy traffic: a simulation, longest ms", simulations.times.quantile(1));
        report.judge("heavy traffic: reads and probes refused or failed", reads.failed.get() + probes.failed.get(), 0);
    }

    /** One request in a hundred asks for all nodes. */
    private String readPath(int number) {
        List<String> ofNode = List.of("", "/allocatable", "/readiness", "/swap");
        return number % 100 == 0
                ? "/api/v1/nodes"
                : "/api/v1/nodes/" + Fleet.nodeName(number % fleet.nodes()) + ofNode.get(number % ofNode.size());
    }

    private void churn(int minutes) throws InterruptedException {
        Requests reads = new Requests();
        Samples placements = new Samples();
        Samples lag = new Samples();
        Samples serverLag = new Samples();
        Samples ownLag = new Samples();
        try (Load load = new Load()) {
            load.repeat(Churn.TICK, churn::tick);
            load.repeat(Duration.ofMillis(20), round -> reads.send(readPath(round), null));
            load.repeat(Duration.ofSeconds(1), round -> placements.time(() -> place(round % ROUNDS)));
            load.repeat(Duration.ofSeconds(15), round -> reads.send("/q/metrics", null));
            load.repeat(Duration.ofMillis(500), round -> {
                plane.storage().write(List.of(Fleet.marker(round + 1)));
                lag.time(() -> {
                    serverLag.time(() -> awaitMarkerOnTheServer(round + 1));
                    ownLag.time(() -> awaitMarker(round + 1, LONGEST_LAG));
                });
            });
            for (int minute = 1; minute <= minutes; minute++) {
                Load.pause(Duration.ofMinutes(1));
                report.note(
                        "churn: resident after minute " + minute + ", MiB",
                        Memory.of(service.process()).resident());
            }
        }
        report.note("churn: pod changes a second", churn.podChanges() / (60.0 * minutes));
        report.judge("churn: reads refused or failed", reads.failed.get(), 0);
        spread("churn: one placement", placements, NO_TARGET);
        spread("churn: from etcd to an answer", lag, 1000);
        spread("churn: from etcd to the API server", serverLag, NO_TARGET);
        spread("churn: from there to an answer", ownLag, NO_TARGET);
    }

    /**
     * resourceVersion=0 reads from the API server's watch cache. The number comes from an annotation, because a
     * quantity of 1000 would be written as 1k.
     */
    private void awaitMarkerOnTheServer(int number) {
        Child.eventually()
                .atMost(LONGEST_LAG)
                .pollInterval(Duration.ofMillis(10))
                .until(() -> plane.admin()
                                .get(Api.PODS + "/marker?resourceVersion=0")
                                .json()
                                .at("/metadata/annotations/number")
                                .asInt()
                        == number);
    }

    private void awaitMarker(int number, Duration patience) {
        Child.eventually()
                .atMost(patience)
                .pollInterval(Duration.ofMillis(10))
                .until(() -> service.get("/nodes/" + Fleet.nodeName(0))
                                .at("/requested/example.test~1marker")
                                .asInt()
                        == number);
    }

    /** A restarted API server has no history, so every kind is listed again. */
    private void relist() {
        plane.stopServer();
        plane.storage().write(List.of(Fleet.marker(1_000_000)));
        plane.startServer();
        double millis = Samples.of(1, round -> {
                    awaitMarker(1_000_000, LONGEST_RELIST);
                    Child.eventually()
                            .atMost(LONGEST_RELIST)
                            .until(() ->
                                    service.get("/cluster").get("staleSeconds").asInt() == 0);
                })
                .median();
        assertThat(service.get("/cluster").get("pods").asInt()).isEqualTo(fleet.nodes() * Fleet.PODS_PER_NODE + 1);
        report.keepTime("relist", millis);
        report.note("relist, from the API server's return, ms", millis);
    }

    private void get(String path) {
        client.demand(path, null);
    }

    /** Reports and returns the median in milliseconds, or NaN if a round fails. */
    private double time(String what, int rounds, double target, IntConsumer request) throws InterruptedException {
        Samples samples = new Samples();
        long until = System.nanoTime() + ENOUGH.toNanos();
        boolean answered = attempt(
                what,
                () -> IntStream.range(0, rounds)
                        .takeWhile(round -> until - System.nanoTime() > 0)
                        .forEach(round -> samples.time(() -> request.accept(round))));
        double median = answered ? samples.median() : Double.NaN;
        report.keepTime(what, median);
        if (answered) {
            print(what + ", median of " + samples.count() + ", ms", median, target);
        }
        return median;
    }

    private void spread(String what, Samples samples, double target) {
        report.note(what + ", median ms", samples.median());
        print(what + ", 99th percentile ms", samples.quantile(0.99), target);
        report.note(what + ", longest ms", samples.quantile(1));
    }

    private void print(String figure, double value, double target) {
        if (Double.isNaN(target)) {
            report.note(figure, value);
        } else {
            report.judge(figure, value, target);
        }
    }

    /** For the steps that would take their whole time without a service too. */
    private void whileItRuns(String what, Step step) throws InterruptedException {
        attempt(what, () -> {
            if (ProcessHandle.of(service.process().pid()).isEmpty()) {
                throw new IllegalStateException("Plimsoll has exited. Its log is under target/lab.");
            }
            step.run();
        });
    }

    private boolean attempt(String what, Step step) throws InterruptedException {
        try {
            step.run();
            return true;
        } catch (RuntimeException | AssertionError failure) {
            report.fail(what, failure);
            return false;
        }
    }

    /** The times of one sort of request, and how many got no answer. */
    private final class Requests {
        final Samples times = new Samples();
        final AtomicInteger failed = new AtomicInteger();

        void send(String path, String body) {
            times.time(() -> failed.addAndGet(client.statusOf(path, body) == 200 ? 0 : 1));
        }
    }
}
