package io.plimsoll.engine.scheduler.state;

import static io.plimsoll.model.quantity.ResourceNames.CPU;
import static io.plimsoll.model.quantity.ResourceNames.EPHEMERAL_STORAGE;
import static io.plimsoll.model.quantity.ResourceNames.MEMORY;
import static io.plimsoll.model.quantity.ResourceNames.PODS;

import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Occupancy;
import io.plimsoll.model.node.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The per-node data that nearly every placement needs, in arrays. Collecting it from the cluster would take most of a
 * placement's time, so each snapshot is derived from an earlier one. It is immutable, and any thread may read it.
 */
@SuppressWarnings("ReferenceEquality") // An unchanged part of a cluster is the same object.
public final class NodeSnapshot {
    private static final List<String> TOPOLOGY_KEYS = List.of(Topology.HOSTNAME, Topology.ZONE);
    private static final List<String> RESOURCES = List.of(CPU, MEMORY, EPHEMERAL_STORAGE, PODS);
    public static final NodeSnapshot NONE = empty();

    private final Cluster cluster;
    private final List<IndexedNode> nodes;
    private final Map<String, IndexedNode> byName;
    private final Map<String, Topology> topologies;
    private final Occupancy[] occupancies;
    private final Map<String, ResourceByNode> amounts = new HashMap<>();

    private NodeSnapshot(
            Cluster cluster,
            List<IndexedNode> nodes,
            Map<String, IndexedNode> byName,
            Map<String, Topology> topologies,
            Occupancy[] occupancies) {
        this.cluster = cluster;
        this.nodes = nodes;
        this.byName = byName;
        this.topologies = topologies;
        this.occupancies = occupancies;
    }

    private static NodeSnapshot empty() {
        NodeSnapshot empty = new NodeSnapshot(Cluster.EMPTY, List.of(), Map.of(), Map.of(), new Occupancy[0]);
        RESOURCES.forEach(name -> empty.amounts.put(name, new ResourceByNode(name, List.of(), empty.occupancies)));
        return empty;
    }

    /** Correct for any cluster, and quick for one that differs little from this snapshot's. */
    public NodeSnapshot updatedTo(Cluster other) {
        if (other == cluster) {
            return this;
        }
        List<IndexedNode> otherNodes = nodesIfEquivalent(other).orElse(null);
        if (otherNodes == null) {
            return renumberedFor(other);
        }
        NodeSnapshot next = new NodeSnapshot(
                other,
                otherNodes,
                otherNodes == nodes ? byName : byName(otherNodes),
                topologies,
                other.indexedPods() == cluster.indexedPods() ? occupancies : occupanciesIn(other, otherNodes));
        amounts.forEach((name, byNode) ->
                next.amounts.put(name, next.occupancies == occupancies ? byNode : amounts(name, next.occupancies)));
        return next;
    }

    /** For a cluster in which nodes have come, gone or been relabelled. The others are not read again. */
    private NodeSnapshot renumberedFor(Cluster other) {
        @Nullable IndexedNode[] known = new IndexedNode[other.nodes().size()];
        List<IndexedNode> otherNodes = new ArrayList<>(known.length);
        for (Node node : other.nodes().values()) {
            int index = otherNodes.size();
            IndexedNode named = byName.get(node.name());
            IndexedNode same = named != null && named.node() == node ? named : null;
            known[index] = same;
            otherNodes.add(same == null ? new IndexedNode(index, node) : same.at(index));
        }
        Map<String, Topology> otherTopologies = new HashMap<>();
        TOPOLOGY_KEYS.forEach(key -> otherTopologies.put(key, new Topology(key, otherNodes)));
        NodeSnapshot next = new NodeSnapshot(
                other, otherNodes, byName(otherNodes), otherTopologies, occupanciesIn(other, otherNodes));
        amounts.forEach((name, before) -> {
            ResourceByNode after = new ResourceByNode(name, known.length);
            for (IndexedNode node : otherNodes) {
                IndexedNode same = known[node.index()];
                if (same != null && occupancies[same.index()] == next.occupancies[node.index()]) {
                    after.copy(node, before, same);
                } else {
                    after.read(node, next.occupancies[node.index()]);
                }
            }
            next.amounts.put(name, after);
        });
        return next;
    }

    /** Empty unless the other cluster has the same nodes, with the same labels and the same allocatable. */
    private Optional<List<IndexedNode>> nodesIfEquivalent(Cluster other) {
        if (other.nodes() == cluster.nodes()) {
            return Optional.of(nodes);
        }
        if (other.nodes().size() != nodes.size()) {
            return Optional.empty();
        }
        List<IndexedNode> equivalent = new ArrayList<>(nodes.size());
        for (Node node : other.nodes().values()) {
            IndexedNode known = nodes.get(equivalent.size());
            if (node == known.node()) {
                equivalent.add(known);
            } else if (node.name().equals(known.name())
                    && node.labels().equals(known.labels())
                    && node.allocatable().equals(known.allocatable())) {
                equivalent.add(new IndexedNode(known.index(), node));
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(equivalent);
    }

    private static Map<String, IndexedNode> byName(List<IndexedNode> nodes) {
        Map<String, IndexedNode> byName = new HashMap<>(2 * nodes.size());
        nodes.forEach(node -> byName.put(node.name(), node));
        return byName;
    }

    private static Occupancy[] occupanciesIn(Cluster cluster, List<IndexedNode> nodes) {
        Occupancy[] occupancies = new Occupancy[nodes.size()];
        nodes.forEach(node -> occupancies[node.index()] = cluster.occupancyOf(node.name()));
        return occupancies;
    }

    List<IndexedNode> nodes() {
        return nodes;
    }

    @Nullable
    IndexedNode node(@Nullable String name) {
        return byName.get(name);
    }

    Topology topology(String key) {
        Topology known = topologies.get(key);
        return known == null ? new Topology(key, nodes) : known;
    }

    /** A copy that the caller may change. */
    Occupancy[] occupancies() {
        return occupancies.clone();
    }

    /** A copy that the caller may change, with the requests of the given occupancies. */
    ResourceByNode amounts(String resource, Occupancy[] occupied) {
        ResourceByNode known = amounts.get(resource);
        if (known == null) {
            return new ResourceByNode(resource, nodes, occupied);
        }
        ResourceByNode own = new ResourceByNode(known);
        for (int index = 0; index < occupied.length; index++) {
            if (occupied[index] != occupancies[index]) {
                own.update(nodes.get(index), occupied[index]);
            }
        }
        return own;
    }
}
