package io.plimsoll.engine.scheduler;

import io.plimsoll.engine.scheduler.filter.Filter;
import io.plimsoll.engine.scheduler.filter.NodeRejection;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the nodes that reject one pod by their reasons, and builds the text once for each group. That is enough for the
 * scheduler's message and for preemption.
 */
final class RejectionGroups {
    private static final class Group {
        private final NodeRejection rejection;
        private int nodes;

        Group(NodeRejection rejection) {
            this.rejection = rejection;
        }
    }

    private record Found(Filter filter, Object key, Group group) {}

    private final Filters filters;
    private final List<Group> groups = new ArrayList<>();
    private final IdentityHashMap<Filter, Map<Object, Group>> byKey = new IdentityHashMap<>();

    /** Most nodes are in the same group as the node before them. */
    private @Nullable Found last;

    RejectionGroups(Filters filters) {
        this.filters = filters;
    }

    /** Returns the rejection of the first node in its group, or null if the pod fits on the node. */
    @Nullable
    NodeRejection add(IndexedNode node) {
        Group group = groupOf(node);
        if (group == null) {
            return null;
        }
        group.nodes++;
        return group.rejection;
    }

    /** Visits each group's rejection, with the number of its nodes. */
    void forEach(ObjIntConsumer<NodeRejection> visitor) {
        groups.forEach(group -> visitor.accept(group.rejection, group.nodes));
    }

    @SuppressWarnings("ReferenceEquality") // A pod has one instance of each filter.
    private @Nullable Group groupOf(IndexedNode node) {
        Filter filter = filters.decidingOn(node);
        Object key = filter == null ? null : filter.rejectionKey(node);
        if (filter == null || key == null) {
            return filters.rejection(node).map(this::newGroup).orElse(null);
        }
        if (last == null || last.filter() != filter || !last.key().equals(key)) {
            Group group = byKey.computeIfAbsent(filter, first -> new HashMap<>())
                    .computeIfAbsent(
                            key, first -> newGroup(filters.rejection(node).orElseThrow()));
            last = new Found(filter, key, group);
        }
        return last.group();
    }

    private Group newGroup(NodeRejection rejection) {
        Group group = new Group(rejection);
        groups.add(group);
        return group;
    }
}
