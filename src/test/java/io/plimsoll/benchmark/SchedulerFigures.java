package io.plimsoll.benchmark;

import io.plimsoll.lab.Child;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.Identity;
import io.plimsoll.lab.KubeBinaries;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * What kube-scheduler needs on a {@link Fleet}.
 *
 * @param placementMillis the median time of its algorithm for one pod, with every node scored
 */
record SchedulerFigures(double readyMillis, double placementMillis, Memory memory) {
    static final SchedulerFigures UNKNOWN =
            new SchedulerFigures(Double.NaN, Double.NaN, new Memory(Double.NaN, Double.NaN));

    /** Under this name it leaves the cluster's Pending pods alone, so Plimsoll is measured on the same cluster. */
    private static final String PROFILE = "benchmark";

    private static final String PODS = "/api/v1/namespaces/team-0/pods";
    private static final String TOTAL_SECONDS = "scheduler_scheduling_algorithm_duration_seconds_sum ";

    /** {@code candidate} gives the fields of a pod in team-0, for a number up to {@code placements} and a scheduler's name. */
    static SchedulerFigures measure(ControlPlane plane, int placements, BiFunction<Integer, String, String> candidate) {
        Path config = Child.write(
                Child.folder("scheduler").resolve("config.yaml"), """
                apiVersion: kubescheduler.config.k8s.io/v1
                kind: KubeSchedulerConfiguration
                clientConnection: {kubeconfig: "%s", qps: 5000, burst: 5000}
                leaderElection: {leaderElect: false}
                percentageOfNodesToScore: 100
                profiles: [{schedulerName: %s}]
                """.formatted(plane.adminKubeconfig(), PROFILE));
        int port = Child.freePort();
        List<String> command = List.of(
                KubeBinaries.find("kube-scheduler"),
                "--config=" + config,
                "--bind-address=127.0.0.1",
                "--secure-port=" + port,
                "--authorization-always-allow-paths=/metrics,/readyz",
                "--tls-cert-file=" + Identity.CLUSTER.certificate(),
                "--tls-private-key-file=" + Identity.CLUSTER.key());
        Http status = new Http("https://127.0.0.1:" + port, null);
        try (Child scheduler = new Child(command, Map.of())) {
            double ready = Samples.of(
                            1,
                            round -> scheduler.awaitUntil(
                                    () -> status.get("/readyz").status() == 200))
                    .median();
            // The first cycle also copies every node into the scheduler's snapshot.
            place(candidate.apply(placements, PROFILE), plane, scheduler);
            Samples times = new Samples();
            for (int number = 0; number < placements; number++) {
                double before = algorithmSeconds(status);
                place(candidate.apply(number, PROFILE), plane, scheduler);
                times.add(1000 * (algorithmSeconds(status) - before));
            }
            return new SchedulerFigures(ready, times.median(), Memory.of(scheduler));
        }
    }

    private static void place(String fields, ControlPlane plane, Child scheduler) {
        String pod = PODS + "/"
                + plane.api().create(PODS, fields).at("/metadata/name").asText();
        scheduler.awaitUntil(
                () -> plane.admin().get(pod).ok().at("/spec/nodeName").isTextual());
        plane.api().delete(pod);
    }

    private static double algorithmSeconds(Http status) {
        return status.get("/metrics")
                .text()
                .lines()
                .filter(line -> line.startsWith(TOTAL_SECONDS))
                .mapToDouble(line -> Double.parseDouble(line.substring(TOTAL_SECONDS.length())))
                .findFirst()
                .orElseThrow();
    }
}
