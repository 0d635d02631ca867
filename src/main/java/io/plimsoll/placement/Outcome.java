package io.plimsoll.placement;

import io.plimsoll.scheduling.NodeVerdict;
import io.plimsoll.scheduling.board.Host;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What came of placing a workload's replicas.
 *
 * @param obstacle of the first that found no place
 * @param nodes the verdicts for that replica, or else for the first; only if they were asked for
 */
record Outcome(
        SortedMap<String, Integer> byNode,
        @Nullable Obstacle obstacle,
        @Nullable List<NodeVerdict> nodes) {
    /** The old pods must be gone. */
    static Outcome of(Stage stage, Plan plan, boolean explain) {
        Run run = new Run(stage, plan);
        SortedMap<String, Integer> byNode = new TreeMap<>();
        List<NodeVerdict> nodes = explain ? run.verdicts(0) : null;
        Obstacle obstacle = null;
        for (int index = 0; index < plan.count() && (obstacle == null || plan.goesOnAfterFailure()); index++) {
            Optional<Host> host = run.place(index);
            if (host.isPresent()) {
                byNode.merge(host.get().name(), 1, Integer::sum);
            } else if (obstacle == null) {
                obstacle = run.obstacle(index);
                nodes = explain && index > 0 ? run.verdicts(index) : nodes;
            }
        }
        return new Outcome(byNode, obstacle, nodes);
    }

    int placed() {
        return byNode.values().stream().mapToInt(Integer::intValue).sum();
    }

    List<WorkloadPlacement.OnNode> placements() {
        return byNode.entrySet().stream()
                .map(node -> new WorkloadPlacement.OnNode(node.getKey(), node.getValue()))
                .toList();
    }
}
