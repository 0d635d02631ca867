package io.plimsoll.engine.scheduler.state;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that pass a test of their labels and taints. Most workloads need the same few sets, so the sets are shared.
 */
public final class NodeSet {
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Spread(int[] nodesByDomain, int domains) {}

    private final List<IndexedNode> nodes;
    private final BitSet members;
    private final Map<Topology, Spread> spreads = new HashMap<>();

    /** Only the {@code candidates} are tested. */
    NodeSet(List<IndexedNode> nodes, List<IndexedNode> candidates, Predicate<IndexedNode> test) {
        this.nodes = nodes;
        members = new BitSet();
        candidates.forEach(node -> members.set(node.index(), test.test(node)));
    }

    private NodeSet(List<IndexedNode> nodes, BitSet members) {
        this.nodes = nodes;
        this.members = members;
    }

    /** The set after these nodes have changed. */
    NodeSet retested(Collection<IndexedNode> changed, Predicate<IndexedNode> test) {
        BitSet next = (BitSet) members.clone();
        changed.forEach(node -> next.set(node.index(), test.test(node)));
        return next.equals(members) ? this : new NodeSet(nodes, next);
    }

    public boolean has(IndexedNode node) {
        return members.get(node.index());
    }

    /** Whether it has every node. */
    public boolean isFull() {
        return members.nextClearBit(0) >= nodes.size();
    }

    public boolean intersects(NodeSet other) {
        return members.intersects(other.members);
    }

    public boolean isEmpty() {
        return members.isEmpty();
    }

    /** How many domains have a member other than {@code except}. */
    int domainsIn(Topology topology, @Nullable IndexedNode except) {
        Spread spread = spreads.computeIfAbsent(topology, this::spreadOver);
        boolean emptiesItsDomain = except != null
                && has(except)
                && topology.covers(except)
                && spread.nodesByDomain()[topology.domainOf(except)] == 1;
        return spread.domains() - (emptiesItsDomain ? 1 : 0);
    }

    private Spread spreadOver(Topology topology) {
        int[] nodesByDomain = new int[topology.size()];
        int domains = 0;
        for (IndexedNode node : nodes) {
            if (has(node) && topology.covers(node) && nodesByDomain[topology.domainOf(node)]++ == 0) {
                domains++;
            }
        }
        return new Spread(nodesByDomain, domains);
    }
}
