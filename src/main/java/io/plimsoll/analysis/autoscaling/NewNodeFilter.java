package io.plimsoll.analysis.autoscaling;

import io.plimsoll.engine.scheduler.PodSignature;
import io.plimsoll.engine.scheduler.SchedulingCycles;
import io.plimsoll.engine.scheduler.filter.Blocker;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.quantity.Resources;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Asks the scheduler whether one pod would fit on nodes that the cluster does not have yet. */
final class NewNodeFilter {

    /** Each has arrays for all nodes. */
    private static final int MAX_STATES = 12;

    private final Placer placer;
    private final Cluster cluster;
    private final Pod pod;
    private final Map<String, Long> addedByZone;
    private final Map<NewNode, List<Blocker>> results = new HashMap<>();
    /** The cluster with one more node. It does not depend on the pod. */
    private final Map<NewNode, SchedulingState> states;

    NewNodeFilter(Placer placer, Cluster cluster, Pod pod) {
        this.placer = placer;
        this.cluster = cluster;
        this.pod = pod;
        addedByZone = cluster.nodes().values().stream()
                .filter(NewNode::isSimulated)
                .collect(Collectors.groupingBy(node -> node.zone().name(), Collectors.counting()));
        states = new HashMap<>();
    }

    private NewNodeFilter(NewNodeFilter other, Pod pod) {
        placer = other.placer;
        cluster = other.cluster;
        addedByZone = other.addedByZone;
        states = other.states;
        this.pod = pod;
    }

    /** A filter for the next pod, which reuses what it can of this one. */
    @SuppressWarnings("ReferenceEquality") // Comparing two clusters by value would visit every pod.
    NewNodeFilter forPod(Pod next, Cluster in) {
        return in == cluster ? new NewNodeFilter(this, next) : new NewNodeFilter(placer, in, next);
    }

    Cluster cluster() {
        return cluster;
    }

    /** Whether its results hold for that pod too. */
    @SuppressWarnings("ReferenceEquality") // Comparing two clusters by value would visit every pod.
    boolean isFor(Pod other, Cluster in) {
        return in == cluster && PodSignature.of(other).equals(PodSignature.of(pod));
    }

    /** Each node is tried alone, because an empty node in one zone changes the skew in the others. */
    List<Blocker> blockersOn(NewNode node) {
        return results.computeIfAbsent(node, first -> {
            SchedulingState state = stateWith(node);
            return new SchedulingCycles(state, placer.profiles(), placer.limits())
                    .of(pod)
                    .blockersOn(state.node(node.node().name()).orElseThrow());
        });
    }

    private SchedulingState stateWith(NewNode node) {
        if (states.size() > MAX_STATES) {
            states.clear();
        }
        return states.computeIfAbsent(node, first -> placer.schedulingStateOf(node.addTo(cluster)));
    }

    boolean fitsOn(NewNode node) {
        return blockersOn(node).isEmpty();
    }

    /** The order in which to try nodes: the smallest first, and of those the one in the zone that has grown least. */
    Comparator<NewNode> preference() {

        return Comparator.<NewNode, Resources>comparing(each -> each.node().capacity(), NewNode.BY_SIZE)
                .thenComparing(
                        each -> addedByZone.getOrDefault(each.node().zone().name(), 0L));
    }

    static String describe(Blocker blocker) {
        return blocker.reason() + " (" + blocker.detail() + ")";
    }
}
