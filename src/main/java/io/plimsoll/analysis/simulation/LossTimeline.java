package io.plimsoll.analysis.simulation;

import io.plimsoll.engine.nodelifecycle.Eviction;
import io.plimsoll.engine.nodelifecycle.EvictionPolicy;
import io.plimsoll.engine.nodelifecycle.PodGarbageCollector;
import io.plimsoll.engine.nodelifecycle.TaintQueue;
import io.plimsoll.engine.nodelifecycle.Zones;
import io.plimsoll.model.Plural;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Zone;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The times of a loss, in seconds from now. For a node that is down already, some of the steps are past. */
final class LossTimeline {

    /** How long the attach-detach controller waits for a kubelet to unmount a volume that no pod needs any more. */
    private static final Duration UNMOUNT_WAIT = Duration.ofMinutes(6);

    private final List<Simulation.Step> steps = new ArrayList<>();
    private final Cluster before;
    private final EvictionPolicy policy;
    private final Zones zonesBefore;

    /** When the controller has noticed every lost node. */
    private final long noticed;

    LossTimeline(Cluster before, Set<String> lost, EvictionPolicy policy) {
        this.before = before;
        this.policy = policy;
        zonesBefore = Zones.of(before, policy);
        List<Node> nodes = lost.stream()
                .map(name -> before.node(name).orElseThrow().node())
                .toList();
        noticed = nodes.stream().allMatch(node -> node.readyIs(Condition.Status.Unknown))
                ? 0
                : before.platform().nodeMonitorGracePeriod().toSeconds();
        long failing =
                nodes.stream().filter(node -> !LossSimulator.isDown(node)).count();
        long down =
                before.nodes().values().stream().filter(LossSimulator::isDown).count();
        if (failing > 0) {
            add(
                    0,
                    Plural.count(failing, "node") + (failing == 1 ? " is lost. Its" : " are lost. Their")
                            + " pods still get traffic.");
        }
        if (down > 0 && !nodes.isEmpty()) {
            add(
                    0,
                    "%s %s down already, %d of them among the lost nodes. Eviction timers that have started keep running."
                            .formatted(Plural.count(down, "node"), down == 1 ? "is" : "are", nodes.size() - failing));
        }
        if (noticed > 0) {
            add(
                    noticed,
                    "The node monitor grace period ends. Each lost node becomes Ready=Unknown, and its pods are removed from Service endpoints.");
        }
    }

    /** {@code heldVolumes} are attached to Nodes that are deleted. */
    List<Simulation.Step> steps(long heldVolumes) {
        Simulation.Step detached = new Simulation.Step(
                noticed
                        + PodGarbageCollector.LONGEST_AFTER_NODE_DELETION
                                .plus(UNMOUNT_WAIT)
                                .toSeconds(),
                "By now, 6 minutes after its pod's deletion, each ReadWriteOnce volume is detached (" + heldVolumes
                        + " in total), and the replacement can start. The out-of-service taint would skip that wait.");
        return Stream.concat(steps.stream(), Stream.of(detached).filter(step -> heldVolumes > 0))
                .sorted(Comparator.comparingLong(Simulation.Step::afterSeconds))
                .toList();
    }

    void deleted(int nodes, int pods) {
        add(
                noticed,
                (nodes == 1 ? "The Node object is" : "The Node objects are")
                        + " deleted. The simulation assumes that this happens now, but it may take longer.");
        if (pods > 0) {
            add(
                    noticed + PodGarbageCollector.QUARANTINE.toSeconds(),
                    "The pod garbage collector deletes " + Plural.count(pods, "pod")
                            + ", at the earliest. Only then are replacements created.");
            add(
                    noticed + PodGarbageCollector.LONGEST_AFTER_NODE_DELETION.toSeconds(),
                    "The pod garbage collector has deleted the last pod.");
        }
    }

    void markedOutOfService() {
        add(
                noticed,
                "Each lost node gets the out-of-service taint. The simulation assumes that this happens now, but it may take longer.");
        add(
                noticed + PodGarbageCollector.PERIOD.toSeconds(),
                "By now the pod garbage collector has deleted the pods that the taint evicts at once, and their volumes are detached.");
    }

    private void add(long afterSeconds, String event) {
        steps.add(new Simulation.Step(afterSeconds, event));
    }

    /** The taints and evictions in one zone. */
    final class InZone {
        private final Zone zone;
        private final Zones zones;
        private final double rate;
        private final long queued;
        private final long lastTaint;

        /** The nodes that are waiting for their taint now all get it before the loss is noticed. */
        private final boolean queueEmpties;

        private int evicted;
        private long firstEviction = Long.MAX_VALUE;
        private long lastEviction;

        /** {@code after} and its {@code zones} have the lost nodes as unreachable. */
        InZone(Zone zone, Cluster after, Zones zones) {
            this.zone = zone;
            this.zones = zones;
            rate = zones.rateIn(zone, policy).doubleValue();
            double rateBefore = zonesBefore.rateIn(zone, policy).doubleValue();
            long waiting = waitingIn(before);
            long taintedMeanwhile =
                    noticed == 0 || rateBefore == 0 ? 0 : Math.min(waiting, 1 + (long) (noticed * rateBefore));
            queueEmpties = taintedMeanwhile == waiting;
            queued = waitingIn(after) - taintedMeanwhile;
            lastTaint = rate == 0 ? noticed : noticed + (long) Math.ceil((double) Math.max(0, queued - 1) / rate);
        }

        /** Whether the lost node has the taint NoExecute in the end. With no healthy zone, the controller removes them all. */
        boolean taints(Node lost) {
            Node now = before.node(lost.name()).orElseThrow().node();
            return !zones.allZonesDown()
                    && (rate > 0
                            || TaintQueue.awaitedBy(lost).isEmpty()
                            || (queueEmpties && TaintQueue.awaitedBy(now).isPresent()));
        }

        /** Whether the forecast, which knows nothing of the loss, still holds for the pod. */
        boolean leaves(Eviction forecast, Instant now) {
            return switch (forecast.state()) {
                case Scheduled, WaitingForTaint ->
                    (queueEmpties || TaintQueue.awaitedBy(forecast.node()).isEmpty())
                            && (!zones.allZonesDown()
                                    || secondsUntil(Objects.requireNonNull(forecast.expectedBy()), now) < noticed);
                default -> false;
            };
        }

        void evictAsForecast(Eviction forecast, Instant now) {
            evictBetween(
                    secondsUntil(Objects.requireNonNull(forecast.notBefore()), now),
                    secondsUntil(Objects.requireNonNull(forecast.expectedBy()), now));
        }

        void evictAfter(Duration tolerated) {
            evictBetween(noticed + tolerated.toSeconds(), lastTaint + tolerated.toSeconds());
        }

        /** The out-of-service taint is not subject to the zone's eviction rate. */
        void evictOutOfService(Duration tolerated) {
            evictBetween(noticed + tolerated.toSeconds(), noticed + tolerated.toSeconds());
        }

        /** Adds the zone's steps to the timeline. */
        void finish() {
            String name = zone.name().isEmpty() ? "the unlabelled zone" : zone.name();
            String state = zones.find(zone)
                    .map(health -> "is in the state " + health.state() + ". " + health.reason())
                    .orElse("is not counted by the node lifecycle controller.");
            add(noticed, "The zone " + (zone.name().isEmpty() ? "of unlabelled nodes" : zone.name()) + " " + state);
            if (rate > 0 && queued > 0) {
                add(noticed, "The first node in " + name + " is tainted NoExecute.");
                if (queued > 1) {
                    add(lastTaint, "The last of " + queued + " nodes in " + name + " is tainted.");
                }
            }
            if (evicted > 0) {
                add(firstEviction, "The first pod in " + name + " is evicted, at the earliest.");
                add(lastEviction, "The last pod in " + name + " is evicted (" + evicted + " in total).");
            }
        }

        private void evictBetween(long earliest, long latest) {
            evicted++;
            firstEviction = Math.min(firstEviction, earliest);
            lastEviction = Math.max(lastEviction, latest);
        }

        private long waitingIn(Cluster cluster) {
            return cluster.nodes().values().stream()
                    .filter(node -> node.zone().equals(zone)
                            && TaintQueue.awaitedBy(node).isPresent())
                    .count();
        }

        private static long secondsUntil(Instant time, Instant now) {
            return Math.max(0, Duration.between(now, time).toSeconds());
        }
    }
}
