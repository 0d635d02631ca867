package io.plimsoll.engine.workloads;

import io.plimsoll.engine.kubelet.topology.KubeletRefusal;
import io.plimsoll.engine.scheduler.NodeVerdict;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * The result of placing a workload's replicas.
 *
 * @param failure why the first unplaced replica does not fit; null if all fit
 * @param nodes each node's verdict on that replica, or on the first replica if all fit; null unless asked for
 * @param waiting the indexes of the unplaced replicas
 * @param preemptedPlaceholders how many pods of negative priority made room for the placed ones
 * @param kubeletRefusals one for each node whose kubelet refuses some of the placed replicas
 */
record ReplicaResults(
        SortedMap<String, Integer> byNode,
        @Nullable PlacementFailure failure,
        @Nullable List<NodeVerdict> nodes,
        List<Integer> waiting,
        int preemptedPlaceholders,
        List<KubeletRefusal> kubeletRefusals) {
    ReplicaResults withFailure(PlacementFailure other) {
        return new ReplicaResults(byNode, other, nodes, waiting, preemptedPlaceholders, kubeletRefusals);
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
