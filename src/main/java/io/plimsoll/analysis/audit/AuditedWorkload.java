package io.plimsoll.analysis.audit;

import io.plimsoll.engine.workloads.DesiredReplicas;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.DaemonSet;
import io.plimsoll.model.workload.HorizontalPodAutoscaler;
import io.plimsoll.model.workload.ReplicatedWorkload;
import io.plimsoll.model.workload.Workload;
import io.plimsoll.model.workload.WorkloadKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A workload to audit, from the cluster or from a manifest.
 *
 * @param pod the manifest's template, or the newest running pod
 * @param nodeNames the node of each bound pod; null for a manifest
 */
record AuditedWorkload(
        String kind,
        ObjectKey key,
        Pod pod,
        int replicas,
        @Nullable List<String> nodeNames,
        Set<String> ignored) {

    record Identity(String kind, ObjectKey key) {
        static Identity of(String namespace, Pod.Owner workload) {
            return new Identity(workload.kind(), new ObjectKey(namespace, workload.name()));
        }
    }

    Identity identity() {
        return new Identity(kind, key);
    }

    /** Leaves out static, finished and terminating pods. */
    static List<AuditedWorkload> runningIn(Cluster cluster, Stream<Pod> pods) {
        Catalog catalog = cluster.catalog();
        Map<Identity, List<Pod>> groups = pods.filter(
                        pod -> !pod.isStatic() && !pod.isFinished() && pod.deletedAt() == null)
                .collect(Collectors.groupingBy(
                        pod -> identityOf(pod, catalog), LinkedHashMap::new, Collectors.toList()));
        Map<Identity, List<HorizontalPodAutoscaler>> autoscalers = new HashMap<>();
        groups.keySet().stream()
                .map(identity -> identity.key().namespace())
                .distinct()
                .forEach(namespace -> catalog.autoscalers(namespace)
                        .forEach(autoscaler -> autoscalers
                                .computeIfAbsent(
                                        Identity.of(namespace, autoscaler.target()), first -> new ArrayList<>())
                                .add(autoscaler)));
        return groups.entrySet().stream()
                .map(group -> running(
                        group.getKey(), group.getValue(), autoscalers.getOrDefault(group.getKey(), List.of()), catalog))
                .toList();
    }

    static AuditedWorkload of(Workload workload, Cluster cluster) {
        return new AuditedWorkload(
                workload.kind().name(),
                workload.key(),
                workload.template(),
                DesiredReplicas.of(workload, cluster).count(),
                null,
                workload.ignored());
    }

    boolean ignores(FindingCode code) {
        return ignored.contains(code.name()) || pod.lifecycle().ignored().contains(code.name());
    }

    boolean isManifest() {
        return nodeNames == null;
    }

    boolean isDaemonSet() {
        return kind.equals(WorkloadKind.DaemonSet.name());
    }

    /** Whether its pods are interchangeable replicas that keep running. */
    boolean isReplicated() {
        return !isDaemonSet() && isLongRunning() && !kind.equals(WorkloadKind.Pod.name());
    }

    /** Whether its pods are meant to keep running, unlike a Job's. */
    boolean isLongRunning() {
        return pod.lifecycle().restartPolicy() == Lifecycle.RestartPolicy.Always
                && !List.of(WorkloadKind.Job.name(), WorkloadKind.CronJob.name())
                        .contains(kind);
    }

    private static Identity identityOf(Pod pod, Catalog catalog) {
        return Identity.of(
                pod.key().namespace(),
                catalog.workloadOf(pod)
                        .orElseGet(() ->
                                new Pod.Owner(WorkloadKind.Pod.name(), pod.key().name())));
    }

    private static AuditedWorkload running(
            Identity identity, List<Pod> pods, List<HorizontalPodAutoscaler> autoscalers, Catalog catalog) {
        Optional<ReplicatedWorkload> controller = catalog.controller(identity.kind(), identity.key());
        Optional<DaemonSet> daemonSet = catalog.daemonSet(identity.key())
                .filter(found -> identity.kind().equals(WorkloadKind.DaemonSet.name()));
        return new AuditedWorkload(
                identity.kind(),
                identity.key(),
                Collections.max(
                        pods, Comparator.comparing(Pod::createdAt, Comparator.nullsFirst(Comparator.naturalOrder()))),
                DesiredReplicas.ofRunning(
                                identity.key().namespace(),
                                new Pod.Owner(identity.kind(), identity.key().name()),
                                pods.size(),
                                catalog,
                                autoscalers)
                        .count(),
                pods.stream().map(Pod::nodeName).filter(Objects::nonNull).toList(),
                controller
                        .map(ReplicatedWorkload::ignored)
                        .or(() -> daemonSet.map(DaemonSet::ignored))
                        .orElse(Set.of()));
    }
}
