package io.plimsoll.engine.scheduler.state;

import io.plimsoll.model.cluster.Occupancy;
import io.plimsoll.model.pod.PodResources;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One resource on every node, by the node's index. The {@link SchedulingState} keeps it up to date, and plugins only
 * read it.
 */
public final class ResourceByNode {
    private final String resource;
    private final Amounts allocatable;
    private final Amounts requested;
    private final Amounts scored;
    private final Amounts scoredForSidecars;

    /** All amounts are zero, until {@link #read} or {@link #copy} sets them. */
    ResourceByNode(String resource, int nodes) {
        this.resource = resource;
        allocatable = new Amounts(nodes);
        requested = new Amounts(nodes);
        scored = new Amounts(nodes);
        scoredForSidecars = new Amounts(nodes);
    }

    ResourceByNode(String resource, List<IndexedNode> nodes, Occupancy[] occupancies) {
        this(resource, nodes.size());
        nodes.forEach(node -> read(node, occupancies[node.index()]));
    }

    /** The copy shares the allocatable amounts, so only {@link #update} and {@link #add} may change it. */
    ResourceByNode(ResourceByNode original) {
        resource = original.resource;
        allocatable = original.allocatable;
        requested = original.requested.copy();
        scored = original.scored.copy();
        scoredForSidecars = original.scoredForSidecars.copy();
    }

    void read(IndexedNode node, Occupancy occupancy) {
        allocatable.set(node, node.allocatable().get(resource));
        update(node, occupancy);
    }

    void copy(IndexedNode node, ResourceByNode source, IndexedNode inSource) {
        allocatable.set(node, source.allocatable(inSource));
        requested.set(node, source.requested(inSource));
        scored.set(node, source.scored(inSource));
        scoredForSidecars.set(node, source.scoredForSidecars(inSource));
    }

    void update(IndexedNode node, Occupancy occupancy) {
        requested.set(node, occupancy.requested().get(resource));
        scored.set(node, occupancy.scored().get(resource));
        scoredForSidecars.set(node, occupancy.scoredForSidecars().get(resource));
    }

    /** Counts one more pod, as its node's {@link Occupancy} will. */
    void add(IndexedNode node, PodResources pod) {
        requested.add(node, pod.requests().get(resource));
        requested.add(node, resource.equals(ResourceNames.PODS) ? 1 : 0);
        scored.add(node, pod.scored().get(resource));
        scoredForSidecars.add(node, pod.scoredForSidecars().get(resource));
    }

    public long allocatable(IndexedNode node) {
        return allocatable.get(node);
    }

    public long requested(IndexedNode node) {
        return requested.get(node);
    }

    /** The requests as scoring counts them, with defaults for containers that request no CPU or memory. */
    public long scored(IndexedNode node) {
        return scored.get(node);
    }

    /** As {@link Occupancy#scoredForSidecars}. */
    public long scoredForSidecars(IndexedNode node) {
        return scoredForSidecars.get(node);
    }

    public long free(IndexedNode node) {
        return allocatable(node) - requested(node);
    }

    private static final class Amounts {
        private final int nodes;

        /** Null while all are zero. A manifest may name any number of resources that no node has, and they must cost no memory. */
        private long @Nullable [] values;

        Amounts(int nodes) {
            this.nodes = nodes;
        }

        Amounts copy() {
            Amounts copy = new Amounts(nodes);
            copy.values = values == null ? null : values.clone();
            return copy;
        }

        long get(IndexedNode node) {
            return values == null ? 0 : values[node.index()];
        }

        void set(IndexedNode node, long amount) {
            if (values == null && amount != 0) {
                values = new long[nodes];
            }
            if (values != null) {
                values[node.index()] = amount;
            }
        }

        void add(IndexedNode node, long amount) {
            set(node, Resources.saturatedSum(get(node), amount));
        }
    }
}
