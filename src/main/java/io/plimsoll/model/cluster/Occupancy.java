package io.plimsoll.model.cluster;

import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodResources;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import io.plimsoll.model.workload.DaemonSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pods bound to one node, and the totals of those that have not finished.
 *
 * @param criticalDaemonPods the node-critical DaemonSet pods, kept apart because every verdict on the node looks at
 *     them
 * @param scored the sum of {@link PodResources#scored()}
 * @param awaitingSandbox how many of them are {@link Pod#awaitsSandbox()}, so that a verdict need not look at each
 * @param claims how many PersistentVolumeClaims they mount; a shared claim is counted once for each pod
 */
public record Occupancy(
        Pods pods,
        Pods criticalDaemonPods,
        Resources requested,
        Resources limits,
        Resources scored,
        Resources scoredForSidecars,
        int claims,
        int awaitingSandbox) {
    public static final Occupancy EMPTY =
            new Occupancy(Pods.NONE, Pods.NONE, Resources.NONE, Resources.NONE, Resources.NONE, Resources.NONE, 0, 0);

    private static final Resources ONE_POD = Resources.of(ResourceList.EMPTY.with(ResourceNames.PODS, Quantity.of(1)));

    /** The pods must be in key order. */
    static Occupancy of(List<Pod> pods) {
        Pods all = Pods.ofSorted(pods);
        Pods critical = Pods.ofSorted(
                pods.stream().filter(Occupancy::isCriticalDaemonPod).toList());
        Occupancy occupancy = EMPTY;
        for (Pod pod : pods) {
            occupancy = occupancy.counting(pod, all, critical);
        }
        return occupancy;
    }

    public Stream<Pod> unfinished() {
        return pods.values().stream().filter(pod -> !pod.isFinished());
    }

    Occupancy plus(Pod pod) {
        return counting(
                pod, pods.adding(pod), isCriticalDaemonPod(pod) ? criticalDaemonPods.adding(pod) : criticalDaemonPods);
    }

    /** Adds the pod to the totals. {@code more} and {@code moreCritical} are the new sets of pods, already updated for it. */
    private Occupancy counting(Pod pod, Pods more, Pods moreCritical) {
        if (pod.isFinished()) {
            return new Occupancy(
                    more, moreCritical, requested, limits, scored, scoredForSidecars, claims, awaitingSandbox);
        }
        return new Occupancy(
                more,
                moreCritical,
                requested.plus(pod.resources().requests()).plus(ONE_POD).withoutZeros(),
                limits.plus(pod.resources().limits()).withoutZeros(),
                scored.plus(pod.resources().scored()).withoutZeros(),
                scoredForSidecars.plus(pod.resources().scoredForSidecars()).withoutZeros(),
                claims + pod.constraints().volumes().claimCount(),
                awaitingSandbox + oneIfAwaitingSandbox(pod));
    }

    /** The pod must add the same to the totals as the pod that it replaces. */
    Occupancy replacing(Pod pod) {
        return new Occupancy(
                pods.replacing(pod),
                isCriticalDaemonPod(pod) ? criticalDaemonPods.replacing(pod) : criticalDaemonPods,
                requested,
                limits,
                scored,
                scoredForSidecars,
                claims,
                awaitingSandbox + oneIfAwaitingSandbox(pod) - oneIfAwaitingSandbox(pods.get(pod.key())));
    }

    /** The change must not affect any total. */
    Occupancy map(UnaryOperator<Pod> change) {
        return new Occupancy(
                pods.map(change),
                criticalDaemonPods.map(change),
                requested,
                limits,
                scored,
                scoredForSidecars,
                claims,
                awaitingSandbox);
    }

    Occupancy minus(Pod pod) {
        Pods fewer = pods.minus(pod.key());
        Pods fewerCritical = criticalDaemonPods.minus(pod.key());
        if (pod.isFinished()) {
            return new Occupancy(
                    fewer, fewerCritical, requested, limits, scored, scoredForSidecars, claims, awaitingSandbox);
        }
        if (requested.isSaturated() || limits.isSaturated() || scored.isSaturated()) {
            return of(List.copyOf(fewer.values()));
        }
        return new Occupancy(
                fewer,
                fewerCritical,
                requested.minus(pod.resources().requests()).minus(ONE_POD).withoutZeros(),
                limits.minus(pod.resources().limits()).withoutZeros(),
                scored.minus(pod.resources().scored()).withoutZeros(),
                scoredForSidecars.minus(pod.resources().scoredForSidecars()).withoutZeros(),
                claims - pod.constraints().volumes().claimCount(),
                awaitingSandbox - oneIfAwaitingSandbox(pod));
    }

    private static int oneIfAwaitingSandbox(@Nullable Pod pod) {
        return pod != null && pod.awaitsSandbox() ? 1 : 0;
    }

    private static boolean isCriticalDaemonPod(Pod pod) {
        return pod.priority() >= Constraints.Priority.NODE_CRITICAL
                && DaemonSet.keyOf(pod).isPresent();
    }
}
