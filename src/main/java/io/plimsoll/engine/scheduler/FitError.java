package io.plimsoll.engine.scheduler;

import static java.util.stream.Collectors.joining;

import io.plimsoll.engine.scheduler.filter.Blocker;
import io.plimsoll.engine.scheduler.filter.DynamicResources;
import io.plimsoll.engine.scheduler.filter.NodeRejection;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Why a pod fits on no node. It counts the nodes' reasons, and keeps the details only of the nearest misses. */
public final class FitError {
    private static final int NEAREST = 3;

    private final @Nullable Blocker preFilterFailure;
    private final Map<String, Integer> nodesByReason = new HashMap<>();
    private final List<NodeRejection> nearest = new ArrayList<>();
    private final List<IndexedNode> preemptible = new ArrayList<>();
    private int nodes;

    /** {@code preFilterFailure} is null unless the scheduler rejects the pod before it looks at any node. */
    FitError(@Nullable Blocker preFilterFailure) {
        this.preFilterFailure = preFilterFailure;
    }

    /** Records only what the message needs, for several nodes that have the reasons of this rejection. */
    void count(NodeRejection rejection, int alike) {
        nodes += alike;
        rejection.reasons().forEach(reason -> nodesByReason.merge(reason, alike, Integer::sum));
    }

    void add(NodeRejection rejection) {
        count(rejection, 1);
        if (preFilterFailure == null && rejection.isPreemptible()) {
            preemptible.add(rejection.node());
        }
        nearest.add(rejection);
        nearest.sort(Comparator.comparingDouble(NodeRejection::effort));
        if (nearest.size() > NEAREST) {
            nearest.remove(NEAREST);
        }
    }

    /** The nodes on which the scheduler would look for victims. */
    List<IndexedNode> preemptible() {
        return preemptible;
    }

    /** The scheduler's first sentence, word for word. */
    public String message() {
        if (preFilterFailure != null
                && (preFilterFailure.plugin().equals(Plugin.SchedulingGates.name())
                        || preFilterFailure.reason().startsWith(DynamicResources.ERROR))) {
            return preFilterFailure.reason();
        }
        if (nodes == 0) {
            return "no nodes available to schedule pods";
        }
        String start = "0/" + nodes + " nodes are available: ";
        if (preFilterFailure == null && nodesByReason.isEmpty()) {
            // Only 1.31 gives no reason, for a pod that names a node that is gone. Its next sentence then runs on.
            return start + "preemption: " + start + nodes + " Preemption is not helpful for scheduling.";
        }
        return start + (preFilterFailure != null ? preFilterFailure.reason() : countedReasons()) + ".";
    }

    /** Sorted as text, so 10 comes before 2. */
    private String countedReasons() {
        return nodesByReason.entrySet().stream()
                .map(reason -> reason.getValue() + " " + reason.getKey())
                .sorted()
                .collect(joining(", "));
    }

    /** The nodes that the pod would fit on after the smallest change. */
    public List<NodeVerdict> nearestMisses() {
        return nearest.stream().map(NodeVerdict::of).toList();
    }

    public String smallestChange() {
        return nearestMisses().stream()
                .findFirst()
                .map(node -> "To fit on node " + node.name() + ", "
                        + node.blockers().stream().map(Blocker::fix).distinct().collect(joining(", and ")) + ".")
                .orElse("Add a node.");
    }
}
