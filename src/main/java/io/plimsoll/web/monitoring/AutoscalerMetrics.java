package io.plimsoll.web.monitoring;

import io.plimsoll.analysis.audit.PoolLimitChecks;
import io.plimsoll.analysis.autoscaling.NodePoolLimits;
import io.plimsoll.model.autoscaling.ClusterAutoscalerStatus;
import io.plimsoll.model.autoscaling.NodeClaim;
import io.plimsoll.model.autoscaling.NodePool;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.web.monitoring.GaugeValues.Metric;
import java.util.Set;
import java.util.stream.Collectors;

/** Whether Karpenter's NodePools and cluster-autoscaler's node groups can still grow. */
final class AutoscalerMetrics {
    private static final String KARPENTER = "karpenter";
    private static final String CLUSTER_AUTOSCALER = "cluster-autoscaler";
    private static final String AT_LIMIT = "AtLimit";
    private static final String LAUNCH_FAILING = "LaunchFailing";

    private final Metric used;
    private final Metric blocked;

    private AutoscalerMetrics(GaugeValues gauges) {
        used = gauges.metric(
                "autoscaler_pool_limit_used_ratio",
                "The share of a pool's limit that its nodes use.",
                "autoscaler",
                "pool",
                "resource");
        blocked = gauges.metric(
                "autoscaler_pool_blocked",
                "1 for each reason that keeps a pool from growing.",
                "autoscaler",
                "pool",
                "reason");
    }

    static void addTo(GaugeValues gauges, Cluster cluster) {
        AutoscalerMetrics metrics = new AutoscalerMetrics(gauges);
        metrics.nodePools(cluster);
        ClusterAutoscalerStatus.in(cluster.catalog()).ifPresent(metrics::nodeGroups);
    }

    private void nodePools(Cluster cluster) {
        Set<String> failing = NodeClaim.allIn(cluster.catalog())
                .filter(claim -> claim.launchFailure() != null)
                .map(NodeClaim::pool)
                .collect(Collectors.toSet());
        NodePool.allIn(cluster.catalog()).forEach(pool -> {
            NodePoolLimits limits = NodePoolLimits.of(pool, cluster);
            pool.limits().names().stream()
                    .filter(resource -> pool.limits().get(resource) > 0)
                    .forEach(
                            resource -> used.add(limits.percentUsed(resource) / 100, KARPENTER, pool.name(), resource));
            blocked.count(PoolLimitChecks.isAtLimit(pool, cluster), KARPENTER, pool.name(), AT_LIMIT);
            blocked.count(failing.contains(pool.name()), KARPENTER, pool.name(), LAUNCH_FAILING);
        });
    }

    private void nodeGroups(ClusterAutoscalerStatus status) {
        for (ClusterAutoscalerStatus.NodeGroup group : status.groups()) {
            String name = group.shortName();
            if (group.maxSize() > 0) {
                used.add((double) group.target() / group.maxSize(), CLUSTER_AUTOSCALER, name, NodePool.NODES);
            }
            blocked.count(PoolLimitChecks.isAtLimit(group), CLUSTER_AUTOSCALER, name, AT_LIMIT);
            blocked.count(group.isInBackoff(), CLUSTER_AUTOSCALER, name, LAUNCH_FAILING);
            blocked.count(
                    group.isTooUnhealthyToGrow() || status.state() == ClusterAutoscalerStatus.State.UNHEALTHY,
                    CLUSTER_AUTOSCALER,
                    name,
                    "Unhealthy");
        }
    }
}
