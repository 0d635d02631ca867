package io.plimsoll.model.node;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.quantity.Resources;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A node's NUMA nodes, as an exporter such as Node Feature Discovery's topology updater last saw them.
 *
 * @param policy the Topology Manager's, in the kubelet's spelling; null if the object does not say
 * @param zones in the order of their NUMA ids
 */
public record NodeResourceTopology(
        @Nullable String policy, @Nullable String scope, List<NumaZone> zones) implements Catalog.Entry {

    /**
     * One NUMA node.
     *
     * @param available what no container has for its exclusive use
     * @param distances to each zone, in their order; zero where none is given
     */
    public record NumaZone(
            String name, Resources capacity, Resources allocatable, Resources available, List<Integer> distances) {}

    public static Optional<NodeResourceTopology> of(String nodeName, Catalog catalog) {
        return catalog.find(Kind.NodeResourceTopology, ObjectKey.clusterScoped(nodeName), NodeResourceTopology.class);
    }

    /** An exporter lists only what the kubelet gives to containers for their exclusive use. */
    public boolean lists(String resource) {
        return zones.stream().anyMatch(zone -> zone.allocatable().get(resource) > 0);
    }

    /** The same machine without any pods. */
    public NodeResourceTopology emptied() {
        return new NodeResourceTopology(
                policy,
                scope,
                zones.stream()
                        .map(zone -> new NumaZone(
                                zone.name(), zone.capacity(), zone.allocatable(), zone.allocatable(), zone.distances()))
                        .toList());
    }
}
