package io.plimsoll.engine.nodelifecycle;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One workload's pods, counted by eviction state. Pods without an owner count as one workload in each namespace.
 *
 * @param notBefore the earliest that its first pod can be evicted
 * @param expectedBy the latest time among its pods that have one
 */
public record WorkloadEvictions(
        String namespace,
        @Nullable String owner,
        int pods,
        int scheduled,
        int waitingForTaint,
        int halted,
        int tolerated,
        @Nullable Instant notBefore,
        @Nullable Instant expectedBy) {

    /** Sorted by namespace and name. */
    public static List<WorkloadEvictions> of(List<PodDeletion> evictions, Catalog catalog) {
        Map<ObjectKey, List<PodDeletion>> groups = evictions.stream()
                .collect(Collectors.groupingBy(
                        eviction -> new ObjectKey(
                                eviction.pod().key().namespace(),
                                Objects.requireNonNullElse(catalog.workloadNameOf(eviction.pod()), "")),
                        TreeMap::new,
                        Collectors.toList()));
        return groups.entrySet().stream()
                .map(group -> total(group.getKey(), group.getValue()))
                .toList();
    }

    private static WorkloadEvictions total(ObjectKey workload, List<PodDeletion> evictions) {
        return new WorkloadEvictions(
                workload.namespace(),
                workload.name().isEmpty() ? null : workload.name(),
                evictions.size(),
                count(evictions, EvictionState.Scheduled),
                count(evictions, EvictionState.WaitingForTaint),
                count(evictions, EvictionState.Halted),
                count(evictions, EvictionState.Tolerated),
                evictions.stream()
                        .map(PodDeletion::notBefore)
                        .filter(Objects::nonNull)
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                evictions.stream()
                        .map(PodDeletion::expectedBy)
                        .filter(Objects::nonNull)
                        .max(Comparator.naturalOrder())
                        .orElse(null));
    }

    private static int count(List<PodDeletion> evictions, EvictionState state) {
        return (int)
                evictions.stream().filter(eviction -> eviction.state() == state).count();
    }
}
