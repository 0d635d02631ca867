package io.plimsoll.analysis.audit;

import io.plimsoll.analysis.autoscaling.NodePoolLimits;
import io.plimsoll.model.Plural;
import io.plimsoll.model.autoscaling.ClusterAutoscalerStatus;
import io.plimsoll.model.autoscaling.NodePool;
import io.plimsoll.model.cluster.Cluster;
import java.util.Comparator;
import java.util.Optional;

/** Finds the pools that an autoscaler can grow no further, or only a little. */
public final class PoolLimitChecks {

    private static final int NEAR_PERCENT = 80;

    private PoolLimitChecks() {}

    public static boolean isAtLimit(NodePool pool, Cluster cluster) {
        return isAtLimit(of(pool, cluster));
    }

    public static boolean isAtLimit(ClusterAutoscalerStatus.NodeGroup group) {
        return isAtLimit(of(group));
    }

    private static boolean isAtLimit(Optional<Violation> violation) {
        return violation
                .filter(found -> found.code() == FindingCode.PoolAtLimit)
                .isPresent();
    }

    /** A limit of zero is there to keep a resource out of the pool, so it is not reported. */
    static Optional<Violation> of(NodePool pool, Cluster cluster) {
        if (pool.isStatic() || pool.isDeleting()) {
            return Optional.empty();
        }
        NodePoolLimits limits = NodePoolLimits.of(pool, cluster);
        String fix = "Raise spec.limits of the NodePool, or lower the requests of its pods.";
        return pool.limits().names().stream()
                .filter(resource -> pool.limits().get(resource) > 0)
                .max(Comparator.comparingDouble(limits::percentUsed))
                .flatMap(resource -> {
                    String has = "The NodePool has " + limits.describe(resource);
                    if (limits.percentUsed(resource) >= 100) {
                        return Optional.of(new Violation(
                                FindingCode.PoolAtLimit, has + ", so Karpenter launches no further node in it.", fix));
                    }
                    if (limits.excludesEveryTypeIn(cluster)) {
                        return Optional.of(new Violation(
                                FindingCode.PoolAtLimit,
                                has + ". The rest is too little for another node like those that it has.",
                                fix));
                    }
                    return Optional.of(new Violation(FindingCode.PoolNearLimit, has + ".", fix))
                            .filter(near -> limits.percentUsed(resource) >= NEAR_PERCENT);
                });
    }

    /** A group whose minimum is its maximum is not meant to grow. */
    static Optional<Violation> of(ClusterAutoscalerStatus.NodeGroup group) {
        if (group.minSize() >= group.maxSize() || group.target() * 100L < group.maxSize() * (long) NEAR_PERCENT) {
            return Optional.empty();
        }
        String fix = "Raise the node group's maximum size, or lower the requests of its pods.";
        String maximum = "its maximum of " + Plural.count(group.maxSize(), "node");
        return Optional.of(
                group.target() >= group.maxSize()
                        ? new Violation(
                                FindingCode.PoolAtLimit,
                                "The node group is at " + maximum
                                        + ", so cluster-autoscaler adds no further node to it.",
                                fix)
                        : new Violation(
                                FindingCode.PoolNearLimit,
                                "The node group has " + group.target() + " of " + maximum + ".",
                                fix));
    }
}
