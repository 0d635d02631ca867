package io.plimsoll.analysis.simulation;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.pod.Pod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The pods of each workload before a simulation. A namespace is read once, when it is first asked about. */
final class WorkloadPods {

    private record Owned(String namespace, Pod.@Nullable Owner owner) {}

    private final Cluster cluster;
    private final Map<Owned, ObjectKey> workloads = new HashMap<>();
    private final Map<String, Map<ObjectKey, List<Pod>>> byNamespace = new HashMap<>();

    WorkloadPods(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Only for a pod that has an owner. The name is such as {@code Deployment/web}. */
    ObjectKey workloadOf(Pod pod) {
        return workloads.computeIfAbsent(
                new Owned(pod.key().namespace(), pod.owner()),
                first -> new ObjectKey(
                        first.namespace(),
                        cluster.catalog().workloadOf(pod).orElseThrow().toString()));
    }

    /** Null for a pod without a controller. A workload's pods share the text. */
    @Nullable
    String nameOf(Pod pod) {
        return pod.owner() == null ? null : workloadOf(pod).name();
    }

    List<Pod> of(ObjectKey workload) {
        return byNamespace
                .computeIfAbsent(
                        workload.namespace(),
                        namespace -> cluster.pods()
                                .in(namespace)
                                .filter(pod -> pod.owner() != null && !pod.isFinished() && pod.deletedAt() == null)
                                .collect(Collectors.groupingBy(this::workloadOf, Collectors.toUnmodifiableList())))
                .getOrDefault(workload, List.of());
    }
}
