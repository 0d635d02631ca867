package io.plimsoll.engine.kubelet.topology;

import io.plimsoll.model.node.NodeResourceTopology.NumaZone;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.quantity.Resources;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A node's NUMA nodes, which are called zones here as in a NodeResourceTopology, and its kubelet's policies. */
record Machine(
        String node,
        ManagerPolicies policies,
        List<String> zoneNames,
        ZoneAmounts capacity,
        ZoneAmounts allocatable,
        List<List<Integer>> distances) {
    /** The kubelet's default limit. Every subset of the zones is tried. */
    static final int MAX_ZONES = 8;

    static Machine of(String node, ManagerPolicies policies, List<NumaZone> zones) {
        return new Machine(
                node,
                policies,
                zones.stream().map(NumaZone::name).toList(),
                ZoneAmounts.of(zones, NumaZone::capacity),
                ZoneAmounts.of(zones, NumaZone::allocatable),
                zones.stream().map(NumaZone::distances).toList());
    }

    int size() {
        return zoneNames.size();
    }

    int allZones() {
        return (1 << size()) - 1;
    }

    IntStream masks() {
        return IntStream.rangeClosed(1, allZones());
    }

    boolean has(String resource) {
        return allocatable.in(allZones(), resource) > 0;
    }

    ExclusiveRequests requestsOf(Pod pod) {
        return ExclusiveRequests.of(pod, policies, this::has);
    }

    /** The fewest zones that could hold the amounts if they were empty. Reserved CPUs count, reserved memory does not. */
    int fewestZonesFor(Resources amounts) {
        ZoneAmounts totals = amounts.names().stream().anyMatch(ExclusiveRequests::isMemory) ? allocatable : capacity;
        return masks().filter(mask -> totals.covers(mask, amounts))
                .map(Integer::bitCount)
                .min()
                .orElse(size());
    }

    /** The best set of zones comes first. */
    Comparator<Integer> ranking() {
        Comparator<Integer> narrowest = Comparator.comparingInt(Integer::bitCount);
        boolean byDistance = policies.prefersClosestZones() && !policies.requiresSingleZone();
        return (byDistance ? narrowest.thenComparingLong(this::distanceWithin) : narrowest)
                .thenComparing(Comparator.naturalOrder());
    }

    private long distanceWithin(int mask) {
        return ZoneAmounts.zonesIn(mask)
                .mapToLong(from -> ZoneAmounts.zonesIn(mask)
                        .mapToLong(distances.get(from)::get)
                        .sum())
                .sum();
    }
}
