package io.plimsoll.scheduling;

import static java.util.stream.Collectors.joining;

import io.plimsoll.scheduling.filter.Blocker;
import io.plimsoll.scheduling.filter.Refusal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Why no node takes a pod.
 *
 * @param veto a reason for which the scheduler looks at no node at all
 * @param refusals one for every node
 */
public record Rejection(@Nullable Blocker veto, List<Refusal> refusals) {
    private static final int NEAREST = 3;

    /** The scheduler's first sentence, word for word. */
    public String message() {
        if (veto != null && veto.plugin().equals("SchedulingGates")) {
            return veto.reason();
        }
        if (refusals.isEmpty()) {
            return "no nodes available to schedule pods";
        }
        return "0/" + refusals.size() + " nodes are available: " + (veto != null ? veto.reason() : countedReasons())
                + ".";
    }

    /** Sorted as text, so 10 comes before 2. */
    private String countedReasons() {
        return refusals.stream()
                .flatMap(refusal -> refusal.reasons().stream())
                .collect(Collectors.groupingBy(reason -> reason, Collectors.counting()))
                .entrySet()
                .stream()
                .map(reason -> reason.getValue() + " " + reason.getKey())
                .sorted()
                .collect(joining(", "));
    }

    /** The nodes that would take the pod after the least change. */
    public List<NodeVerdict> nearestMisses() {
        return refusals.stream()
                .sorted(Comparator.comparingDouble(Refusal::effort))
                .limit(NEAREST)
                .map(NodeVerdict::of)
                .toList();
    }

    public String smallestChange() {
        return nearestMisses().stream()
                .findFirst()
                .map(node -> "To fit on " + node.name() + ", "
                        + node.blockers().stream().map(Blocker::fix).distinct().collect(joining(", and ")) + ".")
                .orElse("Add a node.");
    }
}
