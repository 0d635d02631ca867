package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.NodeSet;
import io.plimsoll.engine.scheduler.state.PodObserver;
import io.plimsoll.model.pod.Pod;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A filter plugin, created for one pod. The class has the plugin's name, and answers show that name. */
public interface Filter extends PodObserver {
    /** The {@link #rejectionKey} of a filter that has the same reason for every node. */
    Object ONLY_REASON = "only reason";

    /** It is called for every node and every replica, so it must not build any text. */
    boolean admits(IndexedNode node);

    /** True if it is sure to admit every node until a pod is added or removed, so that a search can skip it. */
    default boolean admitsAll() {
        return false;
    }

    /** Every reason why it does not admit this node. */
    List<FilterStatus> failures(IndexedNode node);

    /**
     * Whether placing {@code other} on one node can change this filter's verdict on a different node. If no filter says
     * so, a simulation can prove that pods fit without placing them.
     */
    boolean isAffectedAcrossNodesBy(Pod other);

    /** A reason for which the scheduler rejects the pod before it looks at any node. */
    default Optional<FilterStatus> preFilterFailure() {
        return Optional.empty();
    }

    /** For a node that it does not admit. Not null if the plugin fails there, which ends the pod's attempt on all nodes. */
    default @Nullable FilterStatus errorOn(IndexedNode node) {
        return null;
    }

    /** Tells a filter that serves all replicas which one is next. */
    default void setPod(Pod replica) {}

    /** Called if the pod fits on no node. True if it has changed the state so that another attempt may succeed. */
    default boolean postFilter() {
        return false;
    }

    /** Most plugins stop at their first reason, so the scheduler's message has only that one. */
    default boolean reportsEveryReason() {
        return false;
    }

    /**
     * Groups the nodes that it does not admit. Nodes with equal keys get the same reasons in the scheduler's message, so
     * the text is built for only one of them. Null for a node that is in no group.
     */
    default @Nullable Object rejectionKey(IndexedNode node) {
        return null;
    }

    /**
     * All that it reads of its pod. In one state, filters with equal criteria reject the same nodes for the same reasons. Null
     * if it has nothing so simple.
     */
    default @Nullable Object filterCriteria() {
        return null;
    }

    /** A set that it admits no node outside of, whichever pods are added or removed. Null if it knows of none. */
    default @Nullable NodeSet onlyWithin() {
        return null;
    }

    /** Like {@link #count}, for a trial on one node. The state does not have the change, and the caller undoes it. */
    default void assume(Pod pod, IndexedNode node, int change) {
        count(pod, node, change);
    }

    /** Takes what the pod gets on its chosen node, such as volumes, so that later pods cannot have it. */
    default void reserve(IndexedNode node) {}
}
