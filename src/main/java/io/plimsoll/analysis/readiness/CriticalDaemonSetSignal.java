package io.plimsoll.analysis.readiness;

import static java.util.stream.Collectors.joining;

import io.plimsoll.analysis.readiness.Signal.SignalStatus;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.DaemonSet;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Fails a node whose node-critical DaemonSet pod, such as its CNI or CSI plugin, is not ready. Kubernetes does not. */
final class CriticalDaemonSetSignal {
    static final String NAME = "CriticalDaemonSets";

    private CriticalDaemonSetSignal() {}

    /**
     * Deleting a broken pod does not fix the node, so a terminating pod counts while its DaemonSet selects the node.
     */
    static List<Pod> down(NodeState state, Catalog catalog) {
        Collection<Pod> criticalDaemonPods =
                state.occupancy().criticalDaemonPods().values();
        if (areAllReady(criticalDaemonPods)) {
            return List.of();
        }
        return criticalDaemonPods.stream()
                .filter(pod -> !daemonSetHasReadyPod(pod, criticalDaemonPods))
                .filter(pod -> pod.deletedAt() == null
                        || DaemonSet.keyOf(pod)
                                .flatMap(catalog::daemonSet)
                                .filter(owner -> owner.pods().selects(state.node()))
                                .isPresent())
                .toList();
    }

    static Signal of(NodeState state, Catalog catalog) {
        List<Pod> down = down(state, catalog);
        if (down.isEmpty()) {
            return Signal.pass(NAME, "AgentsReady", "The node has no unready pod of a node-critical DaemonSet.");
        }
        Instant since = down.stream()
                .map(pod -> pod.readyChangedAt())
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
        String message = down.stream()
                .map(CriticalDaemonSetSignal::describe)
                .collect(joining(", ", "These node-critical DaemonSet pods are not ready: ", "."));
        return new Signal(NAME, SignalStatus.Fail, "AgentNotReady", message, since);
    }

    private static boolean areAllReady(Collection<Pod> criticalDaemonPods) {
        for (Pod daemonPod : criticalDaemonPods) {
            if (!daemonPod.isReady()) {
                return false;
            }
        }
        return true;
    }

    /** During a surge update a DaemonSet has two pods on the node, and one ready pod is enough. */
    private static boolean daemonSetHasReadyPod(Pod daemonPod, Collection<Pod> criticalDaemonPods) {
        return criticalDaemonPods.stream()
                .anyMatch(pod -> pod.isReady()
                        && Objects.equals(pod.owner(), daemonPod.owner())
                        && pod.key().namespace().equals(daemonPod.key().namespace()));
    }

    private static String describe(Pod pod) {
        return pod.key() + " (" + pod.stateInAWord() + ")";
    }
}
