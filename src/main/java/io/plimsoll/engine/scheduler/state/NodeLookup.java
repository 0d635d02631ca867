package io.plimsoll.engine.scheduler.state;

import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Constraints;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** Finds the nodes of a {@link SchedulingState}: those of its snapshot, less one that is lost, and some with other taints. */
public final class NodeLookup {
    private static final int MAX_RETAINTED = 16;

    private final NodeSnapshot snapshot;
    private final NodeIndexes indexes;
    private PMap<Integer, IndexedNode> retainted = HashTreePMap.empty();
    private @Nullable IndexedNode lost;
    private int searchFrom;

    /** It reuses what {@code earlier} has found out about images. */
    NodeLookup(NodeSnapshot snapshot, @Nullable NodeLookup earlier) {
        this.snapshot = snapshot;
        indexes = new NodeIndexes(snapshot, earlier == null ? null : earlier.indexes);
    }

    NodeLookup(NodeLookup original) {
        snapshot = original.snapshot;
        indexes = original.indexes;
        lost = original.lost;
        retainted = original.retainted;
    }

    NodeSnapshot snapshot() {
        return snapshot;
    }

    void setLost(@Nullable IndexedNode node) {
        lost = node;
    }

    /** Each such node makes {@link #select} slower. Past a few, a new state is quicker. */
    public boolean canRetaint(int nodes) {
        return retainted.size() + nodes <= MAX_RETAINTED;
    }

    void retaint(Node node) {
        int index = Objects.requireNonNull(named(node.name())).index();
        retainted = retainted.plus(index, new IndexedNode(index, node));
    }

    List<IndexedNode> all() {
        return lost == null && retainted.isEmpty()
                ? snapshot.nodes()
                : snapshot.nodes().stream()
                        .filter(this::exists)
                        .map(this::current)
                        .toList();
    }

    @Nullable
    IndexedNode named(@Nullable String name) {
        IndexedNode node = snapshot.node(name);
        return node != null && exists(node) ? current(node) : null;
    }

    /**
     * The first {@code wanted} nodes that pass the test. Each search begins where the last one ended, so that all nodes
     * get their turn.
     */
    public List<IndexedNode> search(int wanted, Predicate<IndexedNode> test) {
        IndexedNode[] order = indexes.searchOrder();
        List<IndexedNode> found = new ArrayList<>(Math.min(wanted, order.length));
        int missing = wanted;
        for (int left = order.length; left > 0 && missing > 0; left--) {
            IndexedNode node = order[searchFrom];
            searchFrom = searchFrom + 1 == order.length ? 0 : searchFrom + 1;
            if (exists(node) && test.test(node)) {
                found.add(node);
                missing--;
            }
        }
        if (!retainted.isEmpty()) {
            found.replaceAll(this::current);
        }
        return found;
    }

    /**
     * The result is cached by {@code criteria}, so equal criteria must mean the same test. The test may read only the
     * node.
     */
    public NodeSet select(List<?> criteria, Predicate<IndexedNode> test) {
        NodeSet nodes = indexes.select(criteria, test);
        return retainted.isEmpty() ? nodes : nodes.retested(retainted.values(), test);
    }

    /** The nodes that match one term of each list. */
    public NodeSet matchingAll(List<List<Constraints.NodeTerm>> affinities) {
        return indexes.matchingAll(affinities);
    }

    public Topology topology(String key) {
        return indexes.topology(key);
    }

    int domainsOf(NodeSet nodeSet, Topology topology) {
        return nodeSet.domainsIn(topology, lost);
    }

    public ImageLocations locationsOf(String image) {
        return indexes.images().of(image);
    }

    /** The fraction of the nodes that have the image. */
    public double spreadOf(ImageLocations image) {
        return (double) image.countWithout(lost) / (snapshot.nodes().size() - (lost == null ? 0 : 1));
    }

    /** The lowest limit that one of the node's CSI drivers has, or {@link Integer#MAX_VALUE}. */
    public int lowestAttachLimit(IndexedNode node, Catalog catalog) {
        return indexes.lowestAttachLimit(node, catalog);
    }

    private boolean exists(IndexedNode node) {
        return lost == null || lost.index() != node.index();
    }

    private IndexedNode current(IndexedNode node) {
        return retainted.isEmpty() ? node : retainted.getOrDefault(node.index(), node);
    }
}
