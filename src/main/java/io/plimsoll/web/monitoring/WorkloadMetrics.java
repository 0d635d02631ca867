package io.plimsoll.web.monitoring;

import io.plimsoll.analysis.workload.ObservedWorkload;
import io.plimsoll.analysis.workload.WorkloadInventory;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.workload.LiveWorkload;
import io.plimsoll.model.workload.WorkloadStatus;
import io.plimsoll.service.view.ClusterView;
import io.plimsoll.web.monitoring.GaugeValues.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The workloads that are meant to keep running. Only their pods' readiness and their controllers' conditions are read,
 * because a diagnosis needs Events and takes too long for a scrape.
 */
final class WorkloadMetrics {
    private static final List<String> KINDS =
            List.of(Kind.Deployment.name(), Kind.StatefulSet.name(), Kind.DaemonSet.name(), Kind.Rollout.name());

    /** An outage must not multiply the number of series. */
    private static final int MAX_NAMED = 200;

    private enum ReadyPods {
        All,
        Some,
        None
    }

    /** The worst first. */
    private enum Reason {
        NoReadyPod,
        ProgressDeadlineExceeded,
        ReplicaFailure,
        TooFewReadyPods
    }

    private record Failure(String kind, ObjectKey key, Reason reason) {}

    private WorkloadMetrics() {}

    /** Without the pods, every workload would seem to be down. */
    static void addTo(GaugeValues gauges, ClusterView view) {
        Metric counts = gauges.metric(
                "workloads", "Workloads that want pods, by how many of those are ready.", "kind", "ready");
        Metric failing = gauges.metric(
                "workload_failing",
                "1 for a workload that has too few ready pods, or whose rollout is stuck.",
                "workload_namespace",
                "kind",
                "workload",
                "reason");
        if (view.freshness().unknownKinds().contains(Kind.Pod)) {
            return;
        }
        KINDS.forEach(kind -> Arrays.stream(ReadyPods.values()).forEach(ready -> counts.add(0, kind, ready.name())));
        List<Failure> failures = new ArrayList<>();
        new WorkloadInventory(view.cluster())
                .from("")
                .filter(workload -> KINDS.contains(workload.kind()) && workload.desired() > 0)
                .forEach(workload -> {
                    counts.add(1, workload.kind(), readyPodsOf(workload).name());
                    reasonOf(workload)
                            .ifPresent(reason -> failures.add(new Failure(workload.kind(), workload.key(), reason)));
                });
        failures.stream()
                .sorted(Comparator.comparing(Failure::reason))
                .limit(MAX_NAMED)
                .forEach(failure -> failing.add(
                        1,
                        failure.key().namespace(),
                        failure.kind(),
                        failure.key().name(),
                        failure.reason().name()));
    }

    private static ReadyPods readyPodsOf(ObservedWorkload workload) {
        int ready = workload.readyPods();
        if (ready == 0) {
            return ReadyPods.None;
        }
        return ready < workload.desired() ? ReadyPods.Some : ReadyPods.All;
    }

    private static Optional<Reason> reasonOf(ObservedWorkload workload) {
        int ready = workload.readyPods();
        if (ready == 0) {
            return Optional.of(Reason.NoReadyPod);
        }
        if (reports(workload, WorkloadStatus.Report.ProgressDeadlineExceeded)) {
            return Optional.of(Reason.ProgressDeadlineExceeded);
        }
        if (reports(workload, WorkloadStatus.Report.ReplicaFailure)) {
            return Optional.of(Reason.ReplicaFailure);
        }
        // By default, a Deployment's rolling update takes down no more than a quarter.
        return ready * 4L < workload.desired() * 3L ? Optional.of(Reason.TooFewReadyPods) : Optional.empty();
    }

    private static boolean reports(ObservedWorkload workload, WorkloadStatus.Report report) {
        LiveWorkload object = workload.object();
        return object != null && object.status().find(report).isPresent();
    }
}
