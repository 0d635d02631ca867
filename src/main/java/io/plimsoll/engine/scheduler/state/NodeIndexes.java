package io.plimsoll.engine.scheduler.state;

import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.node.Zone;
import io.plimsoll.model.storage.CsiNode;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Indexes that depend only on the nodes. Each is built on first use, and shared by all forks of a
 * {@link SchedulingState}.
 */
final class NodeIndexes {
    private static final int MAX_CACHED_SETS = 4000;

    private final NodeSnapshot snapshot;
    private final List<IndexedNode> nodes;
    private final Map<String, Topology> topologies = new HashMap<>();
    private final Map<Object, NodeSet> nodeSets = new HashMap<>();
    private final ImageIndex images;
    private @Nullable List<IndexedNode> searchOrder;
    private @Nullable Integer @Nullable [] attachLimits;

    NodeIndexes(NodeSnapshot snapshot, @Nullable NodeIndexes earlier) {
        this.snapshot = snapshot;
        nodes = snapshot.nodes();
        images = earlier == null ? new ImageIndex(snapshot) : earlier.images.updatedTo(snapshot);
    }

    Topology topology(String key) {
        return topologies.computeIfAbsent(key, snapshot::topology);
    }

    NodeSet select(Object criteria, Predicate<IndexedNode> test) {
        if (nodeSets.size() > MAX_CACHED_SETS) {
            nodeSets.clear();
        }
        return nodeSets.computeIfAbsent(criteria, first -> new NodeSet(nodes, test));
    }

    /** No request changes the CSINodes of a state, so the catalog of any fork gives the same. */
    int lowestAttachLimit(IndexedNode node, Catalog catalog) {
        if (attachLimits == null) {
            attachLimits = new Integer[nodes.size()];
        }
        Integer limit = attachLimits[node.index()];
        if (limit == null) {
            limit = catalog.csiNode(node.name())
                    .map(CsiNode::limits)
                    .filter(limits -> !limits.isEmpty())
                    .map(limits -> Collections.min(limits.values()))
                    .orElse(Integer.MAX_VALUE);
            attachLimits[node.index()] = limit;
        }
        return limit;
    }

    ImageIndex images() {
        return images;
    }

    /** One node from each zone in turn, as in the scheduler, so that any sample of nodes covers several zones. */
    List<IndexedNode> searchOrder() {
        if (searchOrder == null) {
            Map<Zone, Integer> seen = new HashMap<>();
            int[] rankInZone = nodes.stream()
                    .mapToInt(node -> seen.merge(node.node().zone(), 1, Integer::sum))
                    .toArray();
            searchOrder = nodes.stream()
                    .sorted(Comparator.comparingInt(node -> rankInZone[node.index()]))
                    .toList();
        }
        return searchOrder;
    }
}
