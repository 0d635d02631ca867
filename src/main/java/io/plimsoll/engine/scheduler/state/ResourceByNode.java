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
    private static final int ALLOCATABLE = 0;
    private static final int REQUESTED = 1;
    private static final int SCORED = 2;
    private static final int SCORED_FOR_SIDECARS = 3;
    private static final int FIELDS = 4;
    private final String resource;
    private final int size;

    /**
     * Null while all values are zero. A manifest may name any number of resources that no node has, and they must cost
     * no memory.
     */
    private long @Nullable [] values;

    ResourceByNode(String resource, List<IndexedNode> nodes, Occupancy[] occupancies) {
        this.resource = resource;
        size = nodes.size();
        for (IndexedNode node : nodes) {
            set(node, ALLOCATABLE, node.allocatable().get(resource));
            update(node, occupancies[node.index()]);
        }
    }

    ResourceByNode(ResourceByNode original) {
        resource = original.resource;
        size = original.size;
        values = original.values == null ? null : original.values.clone();
    }

    void update(IndexedNode node, Occupancy occupancy) {
        set(node, REQUESTED, occupancy.requested().get(resource));
        set(node, SCORED, occupancy.scored().get(resource));
        set(node, SCORED_FOR_SIDECARS, occupancy.scoredForSidecars().get(resource));
    }

    /** Counts one more pod, as its node's {@link Occupancy} will. */
    void add(IndexedNode node, PodResources pod) {
        add(node, REQUESTED, pod.requests().get(resource));
        add(node, REQUESTED, resource.equals(ResourceNames.PODS) ? 1 : 0);
        add(node, SCORED, pod.scored().get(resource));
        add(node, SCORED_FOR_SIDECARS, pod.scoredForSidecars().get(resource));
    }

    private void add(IndexedNode node, int field, long amount) {
        set(node, field, Resources.saturatedSum(get(node, field), amount));
    }

    private void set(IndexedNode node, int field, long amount) {
        if (values == null && amount != 0) {
            values = new long[FIELDS * size];
        }
        if (values != null) {
            values[FIELDS * node.index() + field] = amount;
        }
    }

    private long get(IndexedNode node, int field) {
        return values == null ? 0 : values[FIELDS * node.index() + field];
    }

    public long allocatable(IndexedNode node) {
        return get(node, ALLOCATABLE);
    }

    public long requested(IndexedNode node) {
        return get(node, REQUESTED);
    }

    /** The requests as scoring counts them, with defaults for containers that request no CPU or memory. */
    public long scored(IndexedNode node) {
        return get(node, SCORED);
    }

    /** As {@link Occupancy#scoredForSidecars}. */
    public long scoredForSidecars(IndexedNode node) {
        return get(node, SCORED_FOR_SIDECARS);
    }

    public long free(IndexedNode node) {
        return allocatable(node) - requested(node);
    }
}
