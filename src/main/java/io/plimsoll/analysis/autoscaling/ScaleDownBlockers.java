package io.plimsoll.analysis.autoscaling;

import io.plimsoll.model.autoscaling.NodePool;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says why a node's autoscaler would not remove it, even if its pods have room elsewhere. */
public final class ScaleDownBlockers {

    private static final String CLUSTER_AUTOSCALER_TAINT = "ToBeDeletedByClusterAutoscaler";

    private final KarpenterBlockers karpenter;
    private final ClusterAutoscalerBlockers clusterAutoscaler;

    public ScaleDownBlockers(Cluster cluster, Instant now) {
        karpenter = new KarpenterBlockers(cluster, now);
        clusterAutoscaler = new ClusterAutoscalerBlockers(cluster, now);
    }

    /** cluster-autoscaler deletes the Node last, but writes the time at which it began into its taint. */
    public static Optional<Instant> deletingSince(Node node) {
        return Optional.ofNullable(node.deletedAt())
                .or(() -> node.taints().stream()
                        .filter(taint -> taint.key().equals(CLUSTER_AUTOSCALER_TAINT)
                                && taint.value().matches("\\d{1,11}"))
                        .findFirst()
                        .map(taint -> Instant.ofEpochSecond(Long.parseLong(taint.value()))));
    }

    public static boolean forbidsDisruption(Pod pod, Instant now) {
        return pod.deletedAt() == null && pod.lifecycle().scaleDown().forbidsDisruption(pod.startedAt(), now);
    }

    /**
     * Each autoscaler ignores the other's annotations. If a node's autoscaler is unknown, those of both count, because
     * they say what the owner wants.
     *
     * @param state with the pods that a plan has moved to the node
     */
    public List<ScaleDownBlocker> of(NodeState state) {
        Node node = state.node();
        if (deletingSince(node).isPresent()
                || node.taints().stream().anyMatch(taint -> taint.key().equals("karpenter.sh/disrupted"))) {
            return List.of(new ScaleDownBlocker(
                    ScaleDownBlocker.Reason.Deleting,
                    "The node is already being removed.",
                    "Wait for that to end. If it takes long, the finding NodeStuckDeleting says what holds it."));
        }
        if (node.labels().containsKey(NodePool.LABEL)) {
            return karpenter.of(state).toList();
        }
        return clusterAutoscaler.mayManage(node)
                ? clusterAutoscaler.of(state).toList()
                : Stream.concat(karpenter.ofAnnotations(state), clusterAutoscaler.ofAnnotations(state))
                        .toList();
    }

    /** Counts the node against the minimum size of its group. */
    public void removed(Node node) {
        clusterAutoscaler.removed(node);
    }
}
