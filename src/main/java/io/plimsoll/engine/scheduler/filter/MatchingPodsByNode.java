package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PodObserver;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.pod.Pod;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The pods on each node that match a predicate. A node's pods are collected on first use. */
final class MatchingPodsByNode implements PodObserver {
    private final SchedulingState state;
    private final Predicate<Pod> matches;
    private final Map<Integer, Map<ObjectKey, Pod>> byNode = new HashMap<>();

    MatchingPodsByNode(SchedulingState state, Predicate<Pod> matches) {
        this.state = state;
        this.matches = matches;
    }

    Collection<Pod> on(IndexedNode node) {
        return podsOn(node).values();
    }

    /** Works by the pod's key, so it does not matter whether the state already has the change. */
    @Override
    public void count(Pod pod, IndexedNode node, int change) {
        if (change < 0) {
            podsOn(node).remove(pod.key());
        } else if (matches.test(pod)) {
            podsOn(node).put(pod.key(), pod);
        }
    }

    private Map<ObjectKey, Pod> podsOn(IndexedNode node) {
        return byNode.computeIfAbsent(node.index(), index -> {
            Map<ObjectKey, Pod> pods = new TreeMap<>();
            state.loads().podsOn(node).filter(matches).forEach(pod -> pods.put(pod.key(), pod));
            return pods;
        });
    }
}
