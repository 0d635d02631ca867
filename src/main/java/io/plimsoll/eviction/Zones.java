package io.plimsoll.eviction;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.plimsoll.model.Cluster;
import io.plimsoll.model.Condition;
import io.plimsoll.model.Node;
import io.plimsoll.model.Zone;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Every zone's state. Like the controller, this reads the {@code Ready} condition alone, never our verdict. */
public record Zones(boolean allZonesDown, List<ZoneHealth> items) {
    private static final String EXCLUDED = "node.kubernetes.io/exclude-disruption";

    public static Zones of(Cluster cluster, EvictionPolicy policy) {
        Map<Zone, List<Node>> zones = cluster.nodes().values().stream()
                .filter(node -> !node.labels().containsKey(EXCLUDED))
                .collect(groupingBy(Node::zone, TreeMap::new, toList()));
        boolean allDown =
                !zones.isEmpty() && zones.values().stream().allMatch(nodes -> unhealthy(nodes) == nodes.size());
        List<ZoneHealth> items = zones.entrySet().stream()
                .map(zone -> ZoneHealth.of(
                        zone.getKey(), zone.getValue().size(), unhealthy(zone.getValue()), allDown, policy))
                .toList();
        return new Zones(allDown, items);
    }

    private static int unhealthy(List<Node> nodes) {
        return (int) nodes.stream()
                .filter(node -> !node.readyIs(Condition.Status.True))
                .count();
    }
}
