package io.plimsoll.analysis.autoscaling;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.autoscaling.AllowedValues;
import io.plimsoll.model.autoscaling.NodeClaim;
import io.plimsoll.model.autoscaling.NodePool;
import io.plimsoll.model.autoscaling.NodeRequirements;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import io.plimsoll.model.workload.DaemonSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the nodes that one NodePool could launch, from the instance types that the cluster has shown. */
final class KarpenterNodes {

    static final Resources ONE_POD = Resources.of(ResourceList.EMPTY.with(ResourceNames.PODS, Quantity.of(1)));

    private static final int MAX_REMEMBERED = 64;

    private record Wanted(NodeRequirements required, String zone) {}

    private final NodePool pool;
    private final Cluster originals;
    private final List<InstanceType> types;
    private final Map<String, List<InstanceType>> preferredByZone = new HashMap<>();

    /** Pods that differ, such as a StatefulSet's, mostly want the same nodes. Empty for a type that does not meet the requirements. */
    private final Map<Wanted, IdentityHashMap<InstanceType, Optional<NewNode>>> built = new HashMap<>();
    /** The nodes that the names in {@code built} avoid. */
    private @Nullable Map<String, Node> namedAmong;

    KarpenterNodes(NodePool pool, Cluster originals, List<InstanceType> types) {
        this.pool = pool;
        this.originals = originals;
        this.types = types;
    }

    /** The nodes that meet the requirements and hold the pod beside their DaemonSets, smallest first. */
    Stream<NewNode> holding(Pod pod, NodeRequirements required, String zone, Cluster cluster) {
        Resources requests = pod.resources().requests();
        IdentityHashMap<InstanceType, Optional<NewNode>> byType = builtFor(new Wanted(required, zone), cluster);
        return preferredIn(zone).stream()
                .filter(type -> holds(type.allocatable(), requests))
                .flatMap(type -> byType.computeIfAbsent(type, first -> build(type, required, zone, cluster)).stream())
                .filter(node -> holds(node.node().allocatable(), requests.plus(node.requestsOfDaemonPods())));
    }

    @SuppressWarnings("ReferenceEquality") // The map is persistent, so it is the same one until a node changes.
    private IdentityHashMap<InstanceType, Optional<NewNode>> builtFor(Wanted wanted, Cluster cluster) {
        if (namedAmong != cluster.nodes() || built.size() > MAX_REMEMBERED) {
            built.clear();
            namedAmong = cluster.nodes();
        }
        return built.computeIfAbsent(wanted, first -> new IdentityHashMap<>());
    }

    private Optional<NewNode> build(InstanceType type, NodeRequirements required, String zone, Cluster cluster) {
        return Optional.of(KarpenterLabels.of(type, pool, required, KarpenterLabels.ofZone(zone, types)))
                .filter(required::allows)
                .map(labels -> withDaemonSets(type, NewNode.freeName(type.name(), cluster), labels));
    }

    /** A node of an instance type that the cluster has not shown, which has room for the pod and for nothing else. */
    NewNode ofUnknownType(Pod pod, NodeRequirements required, String zone) {
        InstanceType type = InstanceType.holding(pool.name(), pod.resources().requests());
        Map<String, String> labels = KarpenterLabels.of(type, pool, required, KarpenterLabels.ofZone(zone, types));
        KarpenterLabels.choose(labels, required, label -> true);
        return NewNode.of(type, pool.name() + " (unknown type)", labels, pool.taints(), type.allocatable());
    }

    /** The nodes that are launched, but that pods cannot be scheduled on yet. */
    List<NewNode> launching() {
        return NodeClaim.allIn(originals.catalog())
                .filter(claim -> claim.pool().equals(pool.name())
                        && claim.isStarting()
                        && !claim.allocatable().names().isEmpty())
                .filter(claim -> !takesPods(originals.nodes().get(claim.nodeName())))
                .map(claim -> {
                    InstanceType type = InstanceType.of(claim);
                    Map<String, String> labels = new HashMap<>(claim.labels());
                    labels.putAll(KarpenterLabels.ofZone(type.zone(), types));
                    return withDaemonSets(type, claim.name() + " (launching)", labels);
                })
                .toList();
    }

    /** Whether the requirements leave room for an instance type that the cluster has not shown. */
    boolean allowsUnseenTypes(NodeRequirements required) {
        AllowedValues allowed = required.of(NodeRequirements.INSTANCE_TYPE);
        return allowed.isOpen()
                || !types.stream().map(InstanceType::id).toList().containsAll(allowed.values());
    }

    boolean hasShown(String zone) {
        return types.stream().anyMatch(type -> type.zone().equals(zone));
    }

    Resources requestsOfDaemonSetsOn(Node node) {
        return requestsOf(daemonSetsOn(node));
    }

    private boolean takesPods(@Nullable Node node) {
        return node != null
                && node.taints().stream()
                        .allMatch(taint ->
                                pool.taints().stream().anyMatch(own -> own.id().equals(taint.id())));
    }

    /** A DaemonSet that has no pod on the machine's own node is taken off the allocatable amounts instead. */
    private NewNode withDaemonSets(InstanceType type, String name, Map<String, String> labels) {
        Node bare = NewNode.of(type, name, labels, pool.taints(), type.allocatable())
                .node();
        Predicate<Pod> isCopied = daemonPod -> DaemonSet.keyOf(daemonPod)
                .flatMap(originals.catalog()::daemonSet)
                .map(daemonSet -> daemonSet.runsOn(bare))
                .orElse(type.pool().equals(pool.name()));
        Set<ObjectKey> copied = originals
                .occupancyOf(type.name())
                .unfinished()
                .flatMap(daemonPod -> DaemonSet.keyOf(daemonPod).stream())
                .collect(Collectors.toSet());
        Resources others = requestsOf(daemonSetsOn(bare).filter(daemonSet -> !copied.contains(daemonSet.key())));
        return NewNode.of(type, name, labels, pool.taints(), type.allocatable().minus(others))
                .withDaemonPodsOf(originals, isCopied);
    }

    private Stream<DaemonSet> daemonSetsOn(Node node) {
        return originals.catalog().daemonSets().filter(daemonSet -> daemonSet.runsOn(node));
    }

    private List<InstanceType> preferredIn(String zone) {
        return preferredByZone.computeIfAbsent(
                zone,
                first -> types.stream()
                        .sorted(Comparator.comparing(InstanceType::capacity, NewNode.BY_SIZE)
                                .thenComparing(type -> !type.pool().equals(pool.name()))
                                .thenComparing(type -> !type.zone().equals(zone)))
                        .toList());
    }

    private static Resources requestsOf(Stream<DaemonSet> daemonSets) {
        return daemonSets.map(daemonSet -> daemonSet.requests().plus(ONE_POD)).reduce(Resources.NONE, Resources::plus);
    }

    static boolean holds(Resources allocatable, Resources requests) {
        return requests.names().stream().allMatch(resource -> requests.get(resource) <= allocatable.get(resource));
    }
}
