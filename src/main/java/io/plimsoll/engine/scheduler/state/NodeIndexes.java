package io.plimsoll.engine.scheduler.state;

import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.node.Zone;
import io.plimsoll.model.pod.Constraints.NodeTerm;
import io.plimsoll.model.storage.CsiNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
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
    private final Map<String, Map<String, List<IndexedNode>>> byLabel = new HashMap<>();
    private IndexedNode @Nullable [] searchOrder;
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
        return cached(criteria, () -> new NodeSet(nodes, nodes, test));
    }

    NodeSet matchingAll(List<List<NodeTerm>> affinities) {
        return cached(
                List.of(NodeTerm.class, affinities),
                () -> new NodeSet(
                        nodes,
                        affinities.isEmpty() ? nodes : mayMatch(affinities.get(0)),
                        node -> affinities.stream().allMatch(terms -> NodeTerm.anyMatches(terms, node.node()))));
    }

    private NodeSet cached(Object criteria, Supplier<NodeSet> find) {
        if (nodeSets.size() > MAX_CACHED_SETS) {
            nodeSets.clear();
        }
        return nodeSets.computeIfAbsent(criteria, first -> find.get());
    }

    /** Each local volume names another node, so it must not take a visit to all of them. */
    private List<IndexedNode> mayMatch(List<NodeTerm> terms) {
        List<IndexedNode> candidates = new ArrayList<>();
        for (NodeTerm term : terms) {
            Selector.Requirement listed = term.labels().requirements().stream()
                    .filter(requirement -> requirement.operator() == Selector.Operator.In)
                    .findFirst()
                    .orElse(null);
            if (listed == null || candidates.size() > nodes.size()) {
                return nodes;
            }
            Map<String, List<IndexedNode>> byValue = byLabel.computeIfAbsent(listed.key(), this::byValueOf);
            listed.values().forEach(value -> candidates.addAll(byValue.getOrDefault(value, List.of())));
        }
        return candidates;
    }

    private Map<String, List<IndexedNode>> byValueOf(String label) {
        return nodes.stream()
                .filter(node -> node.labels().containsKey(label))
                .collect(Collectors.groupingBy(node -> node.labels().getOrDefault(label, "")));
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
    IndexedNode[] searchOrder() {
        if (searchOrder == null) {
            Map<Zone, Integer> seen = new HashMap<>();
            int[] rankInZone = nodes.stream()
                    .mapToInt(node -> seen.merge(node.node().zone(), 1, Integer::sum))
                    .toArray();
            searchOrder = nodes.stream()
                    .sorted(Comparator.comparingInt(node -> rankInZone[node.index()]))
                    .toArray(IndexedNode[]::new);
        }
        return searchOrder;
    }
}
