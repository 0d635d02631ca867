package io.plimsoll.engine.kubelet.shutdown;

import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Pods that the kubelet stops at the same time in a graceful shutdown.
 *
 * @param priority the lowest of the group. The first group also has the pods below that
 * @param startsBySeconds how long the earlier groups take at most
 */
public record ShutdownGroup(int priority, long gracePeriodSeconds, long startsBySeconds, List<StoppedPod> pods) {

    /**
     * One pod's time to stop.
     *
     * @param seconds what it gets, between the start of its preStop hook and SIGKILL
     * @param cutShort that is less than its own grace period
     */
    public record StoppedPod(
            String namespace,
            String name,
            int priority,
            long terminationGracePeriodSeconds,
            long seconds,
            boolean cutShort) {

        static StoppedPod of(Pod pod, long allowed) {
            long own = pod.lifecycle().graceSeconds();
            return new StoppedPod(
                    pod.key().namespace(),
                    pod.key().name(),
                    pod.priority(),
                    own,
                    Math.min(own, allowed),
                    own > allowed);
        }
    }

    /** In the order in which they stop. The kubelet skips a group without pods, and gives its time to no other. */
    public static List<ShutdownGroup> on(NodeState state, ShutdownPeriods periods) {
        Map<Integer, List<Pod>> byGroup = state.occupancy()
                .unfinished()
                .sorted(Comparator.comparing(Pod::key))
                .collect(Collectors.groupingBy(
                        pod -> periods.groupOf(pod.priority()), TreeMap::new, Collectors.toList()));
        List<ShutdownGroup> groups = new ArrayList<>();
        long elapsed = 0;
        for (Map.Entry<Integer, List<Pod>> group : byGroup.entrySet()) {
            long allowed = periods.secondsFor(group.getKey());
            groups.add(new ShutdownGroup(
                    group.getKey(),
                    allowed,
                    elapsed,
                    group.getValue().stream()
                            .map(pod -> StoppedPod.of(pod, allowed))
                            .toList()));
            elapsed += allowed;
        }
        return groups;
    }
}
