package io.plimsoll.readiness;

import io.plimsoll.model.Catalog;
import io.plimsoll.model.Condition;
import io.plimsoll.model.Constraints;
import io.plimsoll.model.DaemonSet;
import io.plimsoll.model.Node;
import io.plimsoll.model.NodeState;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Pod;
import io.plimsoll.model.Taint;
import java.util.List;
import java.util.stream.Stream;

/** Finds the DaemonSets that have to get a pod onto a node before it can become ready. */
public final class Healers {

    private static final Taint NOT_READY = new Taint(Taint.BUILT_IN + "not-ready", "", Taint.Effect.NoSchedule, null);

    private Healers() {}

    /** Those of them that the taint would keep off the node, which would then never lose it. */
    public static List<ObjectKey> keptOffBy(Taint taint, NodeState state, Readiness readiness, Catalog catalog) {
        List<ObjectKey> awaited = Stream.concat(
                        CriticalDaemonSetSignal.down(state.pods()).stream()
                                .flatMap(pod -> DaemonSet.keyOf(pod).stream()),
                        readiness.rules().stream().flatMap(outcome -> outcome.awaited().stream()))
                .distinct()
                .toList();
        if (awaited.isEmpty()) {
            return catalog.daemonSets()
                    .filter(daemonSet -> isSuspect(daemonSet, taint, state))
                    .map(DaemonSet::key)
                    .toList();
        }
        return awaited.stream()
                .filter(key -> refuses(key, taint, state, catalog))
                .toList();
    }

    /** The template decides, since it is the next pod that has to get there. */
    private static boolean refuses(ObjectKey key, Taint taint, NodeState state, Catalog catalog) {
        return catalog.daemonSet(key)
                .map(DaemonSet::pods)
                .or(() -> state.podsOf(key).stream().map(Pod::constraints).findFirst())
                .filter(pods -> !pods.tolerates(taint))
                .isPresent();
    }

    /** No signal names the healer. This may be it: an agent that nothing but the taint keeps away. */
    private static boolean isSuspect(DaemonSet daemonSet, Taint taint, NodeState state) {
        Constraints pods = daemonSet.pods();
        Node node = state.node();
        List<Taint> others = node.taints().stream()
                .filter(other -> !other.key().equals(taint.key()) && other.effect() != Taint.Effect.PreferNoSchedule)
                .toList();
        boolean isAgent = pods.priority().value() >= Constraints.Priority.NODE_CRITICAL
                || others.stream().anyMatch(TaintSignals::isStarting);
        return isAgent
                && !pods.tolerates(taint)
                && pods.selects(node)
                && others.stream().allMatch(pods::tolerates)
                && (node.readyIs(Condition.Status.True) || pods.tolerates(NOT_READY))
                && state.podsOf(daemonSet.key()).stream().noneMatch(Pod::isReady);
    }
}
