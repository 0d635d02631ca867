package io.plimsoll.analysis.simulation;

import io.plimsoll.engine.admission.ReplacementChecks;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.Node;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks many losses or drains quickly, assuming that the lost Nodes are deleted. Unlike {@link Simulator}, it
 * builds no report.
 */
public final class LossSimulator {
    /**
     * The result of one loss.
     *
     * @param stranded the pods that cannot be evicted, and those with a controller that do not run again
     * @param unchecked the constraints of the displaced pods that were not evaluated
     */
    public record Result(
            List<Simulation.Stranded> stranded, List<Simulation.NeededNodes> neededNodes, Set<String> unchecked) {}

    private record Start(SimulatedCluster cluster, Result result) {}

    private static final Result NOTHING = new Result(List.of(), List.of(), Set.of());

    private final Placer placer;
    private final SimulationPolicy policy;
    private final boolean autoscale;
    private @Nullable Start withoutDownNodes;

    public LossSimulator(Placer placer, SimulationPolicy policy, boolean autoscale) {
        this.placer = placer;
        this.policy = policy;
        this.autoscale = autoscale;
    }

    /** A node that is down counts as already lost, so its pods need room too. */
    public static boolean isDown(Node node) {
        return !node.readyIs(Condition.Status.True);
    }

    public Result ofZone(String zone) {
        return resultOf(simulate(Set.of(zone)), NOTHING);
    }

    /** Pending pods and the pods of nodes that are down are placed first. That is done once, and reused for every node. */
    public Result ofNode(String name) {
        Start start = start();
        return start.cluster()
                .rescheduler()
                .state()
                .node(name)
                .map(node -> start.cluster().without(node, trial -> {
                    trial.replace(leaving(name, trial, Simulation.Cause.Lost));
                    return resultOf(trial, start.result());
                }))
                .orElse(start.result());
    }

    /** As {@link #ofNode}, for a drain. A node that is down is not drained. */
    public Result ofDrain(String name) {
        Start start = start();
        if (!start.cluster().cluster().nodes().containsKey(name)) {
            return start.result();
        }
        SimulatedCluster trial = start.cluster().fork();
        trial.rescheduler().cordon(List.of(name));
        leaving(name, trial, Simulation.Cause.Drained);
        trial.drain(List.of(name));
        Result result = resultOf(trial, start.result());
        if (placer.unknownKinds().contains(Kind.PodDisruptionBudget)) {
            result.unchecked().add(UncheckedRelocations.UNKNOWN_BUDGETS);
        }
        return result;
    }

    private Start start() {
        if (withoutDownNodes == null) {
            SimulatedCluster cluster = simulate(Set.of());
            withoutDownNodes = new Start(cluster, resultOf(cluster, NOTHING));
        }
        return withoutDownNodes;
    }

    /** The node's pods. Placing them is most of the work, so the trial skips that if they surely fit. */
    private List<DisplacedPod> leaving(String name, SimulatedCluster trial, Simulation.Cause cause) {
        List<DisplacedPod> pods = NodeOutage.movableOn(name, trial.cluster())
                .map(pod -> new DisplacedPod(pod, cause))
                .toList();
        ReplacementChecks admission = new ReplacementChecks(
                trial.cluster(), kind -> !placer.unknownKinds().contains(kind));
        trial.rescheduler()
                .skipPlacingIfRoomIsCertain(
                        pods.stream().map(DisplacedPod::pod).toList(),
                        pods.stream()
                                .filter(each -> each.pod().owner() != null)
                                .map(each -> admission.withDefaults(each.template()))
                                .toList());
        return pods;
    }

    private SimulatedCluster simulate(Set<String> zones) {
        Cluster cluster = placer.cluster();
        Set<String> lost = cluster.nodes().values().stream()
                .filter(node -> isDown(node) || zones.contains(node.zone().name()))
                .map(Node::name)
                .collect(Collectors.toCollection(TreeSet::new));
        placer.limits().reserveMemoryFor(NodeOutage.podsToPlace(lost.stream(), cluster));
        NodeOutage outage = NodeOutage.deleting(cluster, lost, policy.eviction());
        SimulatedCluster simulated = new SimulatedCluster(
                placer, policy, outage.cluster(), new NodeTemplates(cluster, policy.ownTaintKey()), autoscale, zones);
        simulated.replace(outage.displacedPods());
        return simulated;
    }

    private Result resultOf(SimulatedCluster trial, Result before) {
        List<DisplacedPod> displaced = trial.displacedInStep();
        Set<String> unchecked = UncheckedRelocations.of(displaced, trial.rescheduler(), placer.profiles())
                .constraints();
        unchecked.addAll(before.unchecked());
        Stream<Simulation.Stranded> own =
                trial.strandedOf(displaced).stream().filter(pod -> pod.owner() != null || !pod.evicted());
        return new Result(Stream.concat(before.stranded().stream(), own).toList(), trial.neededNodes(), unchecked);
    }
}
