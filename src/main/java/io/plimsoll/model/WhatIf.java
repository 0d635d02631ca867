package io.plimsoll.model;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Changes to lay over a cluster.
 *
 * @param autoscale pools may grow
 * @param nodesDeleted someone deletes the lost Nodes, or marks them out of service
 */
public record WhatIf(
        Set<String> loseNodes,
        Set<String> loseZones,
        Set<String> drainNodes,
        List<Addition> addNodes,
        List<Reconfiguration> reconfigure,
        boolean autoscale,
        boolean nodesDeleted,
        List<String> warnings) {

    public record Addition(String like, int count) {}

    public record Reconfiguration(Selector nodes, UnaryOperator<KubeletSettings> change) {}

    /** For good, so that only room decides whether their pods come back. */
    public static WhatIf losing(Set<String> nodes, Set<String> zones, boolean autoscale) {
        return new WhatIf(nodes, zones, Set.of(), List.of(), List.of(), autoscale, true, List.of());
    }
}
