package io.plimsoll.analysis.simulation;

import io.plimsoll.engine.nodelifecycle.Eviction;
import io.plimsoll.engine.nodelifecycle.EvictionForecast;
import io.plimsoll.engine.nodelifecycle.EvictionPolicy;
import io.plimsoll.engine.nodelifecycle.TolerationWindow;
import io.plimsoll.engine.nodelifecycle.Zones;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.node.Zone;
import io.plimsoll.model.pod.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Simulates what kube-controller-manager does about lost nodes, up to the eviction of their pods. */
final class NodeOutage {

    static final String RELEASE_THE_NODE =
            "Once the machine is off, delete the Node, or give it the taint node.kubernetes.io/out-of-service.";

    private static final Taint OUT_OF_SERVICE =
            new Taint(Taint.OUT_OF_SERVICE, "nodeshutdown", Taint.Effect.NoExecute, null);

    private final List<DisplacedPod> displacedPods = new ArrayList<>();
    private final List<Node> nodes;
    private final LossTimeline timeline;
    private final Zones zones;
    private Cluster cluster;

    private NodeOutage(Cluster before, Set<String> lost, EvictionPolicy policy, boolean outOfService) {
        cluster = before;
        nodes = lost.stream()
                .map(name ->
                        NodeEdits.unreachable(before.node(name).orElseThrow().node()))
                .map(node -> outOfService ? NodeEdits.tainted(node, OUT_OF_SERVICE) : node)
                .toList();
        nodes.forEach(node -> cluster = cluster.withNode(node, Instant.EPOCH));
        zones = Zones.of(cluster, policy);
        timeline = new LossTimeline(before, lost, policy);
        lost.stream()
                .flatMap(name -> awaitedByStatefulSetsOn(name, before))
                .forEach(pod -> displacedPods.add(new DisplacedPod(pod, Simulation.Cause.Lost)));
    }

    /** Someone deletes the lost Nodes. */
    static NodeOutage deleting(Cluster before, Set<String> lost, EvictionPolicy policy) {
        NodeOutage outage = new NodeOutage(before, lost, policy, false);
        outage.nodes.forEach(outage::delete);
        outage.sortDisplaced();
        if (!lost.isEmpty()) {
            outage.timeline.deleted(lost.size(), outage.displacedPods.size());
        }
        return outage;
    }

    /** The lost Nodes stay. {@code forecast} is for the cluster without the loss. */
    static NodeOutage evicting(
            Cluster before, Set<String> lost, EvictionPolicy policy, EvictionForecast forecast, boolean outOfService) {
        NodeOutage outage = new NodeOutage(before, lost, policy, outOfService);
        if (outOfService && !lost.isEmpty()) {
            outage.timeline.markedOutOfService();
        }
        Map<ObjectKey, Eviction> underWay = forecast.on(
                        node -> lost.contains(node.name()) && LossSimulator.isDown(node))
                .collect(Collectors.toMap(eviction -> eviction.pod().key(), eviction -> eviction));
        outage.nodes.stream()
                .collect(Collectors.groupingBy(Node::zone, TreeMap::new, Collectors.toList()))
                .forEach((zone, nodes) -> outage.evictFrom(zone, nodes, underWay, forecast.now()));
        outage.markEvictedAsTerminating();
        outage.nodes.stream().filter(Node::isOutOfService).forEach(outage::forceDeleteTerminatingPods);
        outage.sortDisplaced();
        return outage;
    }

    /** In this order the later sorts are cheap, and one pod after another reads the same objects. */
    private void sortDisplaced() {
        displacedPods.sort(Comparator.comparing(DisplacedPod::key));
    }

    Cluster cluster() {
        return cluster;
    }

    /** The zones' health before the lost Nodes are deleted. */
    Zones zones() {
        return zones;
    }

    List<DisplacedPod> displacedPods() {
        return displacedPods;
    }

    List<Simulation.Step> timeline() {
        VolumeAttachments volumes = new VolumeAttachments(cluster.catalog());
        long held = displacedPods.stream()
                .filter(displaced -> displaced.pod().constraints().volumes().claimCount() > 0
                        && !cluster.nodes().containsKey(displaced.from()))
                .flatMap(displaced -> volumes.exclusiveClaimsOf(displaced.pod()).stream())
                .distinct()
                .count();
        return timeline.steps(held);
    }

    /** An upper bound: the pods on the emptied nodes, plus those that are already Pending. */
    static long podsToPlace(Stream<String> emptied, Cluster cluster) {
        return cluster.podIndex().unbound().size()
                + emptied.distinct()
                        .mapToLong(node -> movableOn(node, cluster).count())
                        .sum();
    }

    static Stream<Pod> movableOn(String node, Cluster cluster) {
        return cluster.occupancyOf(node).unfinished().filter(pod -> pod.deletedAt() == null && !pod.isTiedToItsNode());
    }

    /** Pods that are stuck Terminating on a node that is down already. Other controllers have replaced theirs. */
    private static Stream<Pod> awaitedByStatefulSetsOn(String name, Cluster cluster) {
        return cluster.node(name).filter(state -> state.node().readyIs(Condition.Status.Unknown)).stream()
                .flatMap(state -> state.occupancy().unfinished())
                .filter(pod -> pod.deletedAt() != null
                        && pod.owner() != null
                        && pod.owner().kind().equals(Kind.StatefulSet.name()));
    }

    private void forceDeleteTerminatingPods(Node node) {
        cluster.occupancyOf(node.name())
                .unfinished()
                .filter(pod -> pod.deletedAt() != null)
                .forEach(pod -> cluster = cluster.withoutPod(pod.key()));
    }

    /** The node's pods can stay in the cluster, because pods on a deleted node are ignored. */
    private void delete(Node node) {
        movableOn(node.name(), cluster).forEach(pod -> displacedPods.add(new DisplacedPod(pod, Simulation.Cause.Lost)));

        cluster = cluster.withoutNode(node.name());
    }

    private void evictFrom(Zone zone, List<Node> lost, Map<ObjectKey, Eviction> underWay, Instant now) {
        LossTimeline.InZone times = timeline.new InZone(zone, cluster, zones);
        for (Node node : lost) {
            boolean isTainted = times.taints(node);
            Node taintedNode = NodeEdits.tainted(node, Taint.UNREACHABLE);
            List<Taint> outOfService = node.taints().stream()
                    .filter(taint -> taint.key().equals(Taint.OUT_OF_SERVICE))
                    .toList();
            for (Pod pod : movableOn(node.name(), cluster).toList()) {
                Eviction forecast = underWay.get(pod.key());
                Optional<Duration> tolerated =
                        TolerationWindow.of(pod, outOfService).flatMap(TolerationWindow::length);
                if (tolerated.isPresent()) {
                    times.evictOutOfService(tolerated.get());
                    displacedPods.add(new DisplacedPod(pod, Simulation.Cause.Lost));
                } else if (forecast != null && times.leaves(forecast, now)) {
                    times.evictAsForecast(forecast, now);
                    displacedPods.add(new DisplacedPod(pod, Simulation.Cause.Lost));
                } else {
                    displacedPods.add(displacementOf(pod, taintedNode, isTainted, times));
                }
            }
            cluster = isTainted ? cluster.withNode(taintedNode, Instant.EPOCH) : cluster;
        }
        times.finish();
    }

    /**
     * An evicted pod stays Terminating, because no kubelet confirms that it stopped. It still counts for other pods'
     * anti-affinity.
     */
    private void markEvictedAsTerminating() {
        List<Pod> evicted = displacedPods.stream()
                .filter(DisplacedPod::isEvicted)
                .map(DisplacedPod::pod)
                .toList();
        cluster = cluster.withTerminating(evicted, Instant.EPOCH);
    }

    private DisplacedPod displacementOf(Pod pod, Node taintedNode, boolean isTainted, LossTimeline.InZone times) {
        DisplacedPod displaced = new DisplacedPod(pod, Simulation.Cause.Lost);
        Optional<Duration> tolerated =
                TolerationWindow.of(pod, taintedNode.taints()).flatMap(TolerationWindow::length);
        if (tolerated.isEmpty()) {
            return displaced.stoppedBy(new Obstruction(
                    Simulation.Obstacle.ToleratesForEver,
                    "The pod tolerates the unreachable taint with no time limit, so it is never evicted.",
                    "Give the toleration a tolerationSeconds."));
        }
        if (!isTainted) {
            return displaced.stoppedBy(new Obstruction(
                    Simulation.Obstacle.EvictionsHalted,
                    "Evictions are halted in the pod's zone, so it stays on the lost node.",
                    taintedNode.isOutOfService()
                            ? "Delete the pod: the out-of-service taint does not evict it."
                            : RELEASE_THE_NODE));
        }
        times.evictAfter(tolerated.get());

        return displaced;
    }
}
