package io.plimsoll.model;

import io.plimsoll.model.node.KubeletSettings;
import io.plimsoll.model.workload.Manifests;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The changes that a simulation applies to a cluster.
 *
 * @param manifests applied after nodes are added, and before any is lost or drained
 * @param autoscale node pools may grow
 * @param nodesDeleted someone deletes the lost Nodes
 * @param outOfService someone gives the lost Nodes the out-of-service taint
 */
public record WhatIf(
        Set<String> loseNodes,
        Set<String> loseZones,
        Set<String> drainNodes,
        List<Addition> addNodes,
        List<Reconfiguration> reconfigure,
        @Nullable Manifests manifests,
        boolean autoscale,
        boolean nodesDeleted,
        boolean outOfService,
        List<String> warnings) {

    public record Addition(NodeShape shape, int count) {}

    public record Reconfiguration(Selector nodes, UnaryOperator<KubeletSettings> change) {}
}
