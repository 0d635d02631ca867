package io.plimsoll.service.query.node;

import io.plimsoll.model.node.NodeResourceTopology;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A node's NUMA nodes, and the policy and scope that its NodeResourceTopology names. */
public record NumaDetail(@Nullable String policy, @Nullable String scope, List<NumaZone> zones) {

    public record NumaZone(String name, Map<String, Amounts> resources) {}

    public record Amounts(BigDecimal capacity, BigDecimal allocatable, BigDecimal available) {}

    static NumaDetail of(NodeResourceTopology topology) {
        return new NumaDetail(
                topology.policy(),
                topology.scope(),
                topology.zones().stream().map(NumaDetail::zone).toList());
    }

    private static NumaZone zone(NodeResourceTopology.NumaZone zone) {
        Map<String, Amounts> resources = new TreeMap<>();
        for (String resource : zone.capacity().names()) {
            resources.put(
                    resource,
                    new Amounts(
                            zone.capacity().quantity(resource).value(),
                            zone.allocatable().quantity(resource).value(),
                            zone.available().quantity(resource).value()));
        }
        return new NumaZone(zone.name(), resources);
    }
}
