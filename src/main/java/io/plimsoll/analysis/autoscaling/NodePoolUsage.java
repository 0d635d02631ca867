package io.plimsoll.analysis.autoscaling;

import io.plimsoll.engine.scheduler.state.Topology;
import io.plimsoll.model.autoscaling.NodePool;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.quantity.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one NodePool's limits while a simulation adds and deletes nodes. */
final class NodePoolUsage {

    private final NodePool pool;
    private final List<NewNode> launching;

    /** What counts towards the limits but is no Node. */
    private final NodePoolLimits withoutNodes;

    private final UndecidedPods undecided = new UndecidedPods();
    private final List<BooleanSupplier> verdictsHold = new ArrayList<>();

    private @Nullable Count last;

    private record Count(Map<String, Node> allNodes, Resources real, List<Node> added) {}

    NodePoolUsage(NodePool pool, Cluster originals, List<NewNode> launching) {
        this.pool = pool;
        this.launching = launching;
        withoutNodes =
                NodePoolLimits.of(pool, originals).minus(countIn(originals).real());
    }

    /** Without the nodes that the simulation has added. */
    NodePoolLimits beforeGrowth(Cluster cluster) {
        return withoutNodes.plus(countIn(cluster).real());
    }

    NodePoolLimits afterGrowth(Cluster cluster) {
        return beforeGrowth(cluster).plus(NodePoolLimits.capacityOf(countIn(cluster).added().stream()));
    }

    boolean hasGrown(Cluster cluster) {
        return !countIn(cluster).added().isEmpty();
    }

    UndecidedPods undecided() {
        return undecided;
    }

    /**
     * The first resource whose limit is too low for this pod, those on the added nodes and the undecided ones, whichever
     * instance types are chosen.
     *
     * @param requests of the pod and of the DaemonSets on its node
     * @param leastCapacity of a node that holds them
     */
    Optional<String> limitExceededBy(Pod pod, Resources requests, Resources leastCapacity, Cluster cluster) {
        if (pool.limits().names().isEmpty()) {
            return Optional.empty();
        }
        NodePoolLimits limits = beforeGrowth(cluster);
        Resources requested = podsOnNewNodes(cluster)
                .map(other -> other.resources().requests())
                .reduce(requests, Resources::plus);
        IntSupplier nodes = nodesNeededByReplicasOf(pod, cluster);
        Supplier<Optional<String>> check = () -> limits.exceededBy(leastCapacity.times(nodes.getAsInt()))
                .or(() -> limits.exceededBy(requested.plus(undecided.requests())));
        Optional<String> verdict = check.get();
        verdictsHold.add(() -> check.get().equals(verdict));
        return verdict;
    }

    /** Whether {@link #limitExceededBy} would still answer as it did since {@link #forgetVerdicts}, with today's undecided pods. */
    boolean verdictsHold() {
        return verdictsHold.stream().allMatch(BooleanSupplier::getAsBoolean);
    }

    void forgetVerdicts() {
        verdictsHold.clear();
    }

    /** Replicas that anti-affinity keeps apart need a node each, however large the nodes are. */
    private IntSupplier nodesNeededByReplicasOf(Pod pod, Cluster cluster) {
        String namespace = pod.key().namespace();
        boolean needsOwnNode = pod.constraints().podAntiAffinity().required().stream()
                .anyMatch(term -> term.topologyKey().equals(Topology.HOSTNAME)
                        && term.pods() != null
                        && term.pods().matches(pod.labels())
                        && cluster.termReaches(term, namespace, namespace));
        if (!needsOwnNode) {
            return () -> 1;
        }
        int placed = (int) podsOnNewNodes(cluster)
                .filter(other -> other.key().namespace().equals(namespace)
                        && other.labels().equals(pod.labels()))
                .count();
        return () -> 1 + placed + undecided.countLike(pod);
    }

    private Stream<Pod> podsOnNewNodes(Cluster cluster) {
        return countIn(cluster).added().stream()
                .flatMap(node -> cluster.occupancyOf(node.name()).unfinished())
                .filter(pod -> !pod.isTiedToItsNode());
    }

    @SuppressWarnings("ReferenceEquality") // The map is persistent, so it is the same one until a node changes.
    private Count countIn(Cluster cluster) {
        if (last == null || last.allNodes() != cluster.nodes()) {
            Map<Boolean, List<Node>> bySimulated = NodePoolLimits.nodesOf(pool, cluster)
                    .filter(node -> launching.stream()
                            .noneMatch(counted -> counted.node().name().equals(node.name())))
                    .collect(Collectors.groupingBy(NewNode::isSimulated));
            last = new Count(
                    cluster.nodes(),
                    NodePoolLimits.capacityOf(bySimulated.getOrDefault(false, List.of()).stream()),
                    bySimulated.getOrDefault(true, List.of()));
        }
        return last;
    }
}
