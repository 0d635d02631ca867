package io.plimsoll.web.monitoring;

import io.plimsoll.analysis.workload.ObservedWorkload;
import io.plimsoll.analysis.workload.WorkloadInventory;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.LiveWorkload;
import io.plimsoll.model.workload.WorkloadStatus;
import io.plimsoll.service.cache.Change;
import io.plimsoll.service.cache.ClusterStore;
import io.plimsoll.service.view.ClusterView;
import io.plimsoll.web.monitoring.GaugeValues.Metric;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The workloads that are meant to keep running. Only their pods' readiness and their controllers' conditions are read,
 * because a diagnosis needs Events and takes too long for a scrape.
 */
@Singleton
@Startup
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

    private record Group(String kind, ReadyPods ready) {}

    private record Summary(Map<Group, Integer> counts, List<Failure> failures) {}

    /** All that a summary reads of a pod. */
    private record Counted(
            Pod.@Nullable Owner owner,
            Map<String, String> labels,
            boolean isStatic,
            boolean isActive,
            boolean isReady) {
        static @Nullable Counted of(@Nullable Pod pod) {
            return pod == null
                    ? null
                    : new Counted(
                            pod.owner(),
                            pod.labels(),
                            pod.isStatic(),
                            !pod.isFinished() && pod.deletedAt() == null,
                            pod.isReady());
        }
    }

    private final ClusterStore store;
    /** By namespace, until something in it changes. An entry is added before the cluster is read, so that no change is missed. */
    private final ConcurrentMap<String, AtomicReference<@Nullable Summary>> summaries = new ConcurrentHashMap<>();

    WorkloadMetrics(ClusterStore store) {
        this.store = store;
        store.subscribe("workload metrics", change -> {
            if (summaries.containsKey(change.key().namespace()) && outdatesSummary(change)) {
                summaries.remove(change.key().namespace());
            }
        });
    }

    private static boolean outdatesSummary(Change change) {
        return change.kind() == Kind.Pod
                ? !Objects.equals(
                        Counted.of(change.before().pods().get(change.key())),
                        Counted.of(change.after().pods().get(change.key())))
                : WorkloadInventory.KINDS.contains(change.kind());
    }

    /** Without the pods, every workload would seem to be down. */
    void addTo(GaugeValues gauges, ClusterView view) {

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
                .namespacesFrom("")
                .map(this::summaryOf)
                .forEach(summary -> {
                    summary.counts()
                            .forEach((group, count) -> counts.add(
                                    count, group.kind(), group.ready().name()));
                    failures.addAll(summary.failures());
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

    private Summary summaryOf(String namespace) {
        AtomicReference<@Nullable Summary> kept =
                summaries.computeIfAbsent(namespace, first -> new AtomicReference<>());
        Summary summary = kept.get();
        if (summary == null) {
            summary = summarise(new WorkloadInventory(store.cluster()).in(namespace));
            kept.set(summary);
        }
        return summary;
    }

    private static Summary summarise(Stream<ObservedWorkload> workloads) {
        Map<Group, Integer> counts = new HashMap<>();
        List<Failure> failures = new ArrayList<>();
        workloads
                .filter(workload -> KINDS.contains(workload.kind()) && workload.desired() > 0)
                .forEach(workload -> {
                    counts.merge(new Group(workload.kind(), readyPodsOf(workload)), 1, Integer::sum);
                    reasonOf(workload)
                            .ifPresent(reason -> failures.add(new Failure(workload.kind(), workload.key(), reason)));
                });
        return new Summary(Map.copyOf(counts), List.copyOf(failures));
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
