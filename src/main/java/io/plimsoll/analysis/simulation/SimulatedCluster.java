package io.plimsoll.analysis.simulation;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.PodDisruptionBudget;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A cluster in which nodes are added, drained and deleted, each step on the state that the last one left. Simulations,
 * plans and the gate all play their changes here. To try a step and undo it, take a {@link #fork} and drop it.
 */
public final class SimulatedCluster {

    /** The fix for a replacement that fits on no node. */
    public static final String MAKE_ROOM = "Add nodes that the pod can run on, or relax its requests and constraints.";

    private final Placer placer;
    private final Instant now;
    private final NodeTemplates templates;
    private final Rescheduler rescheduler;
    private final PodRelocation relocation;

    /** The pods that the last drain could not evict. */
    private List<DisplacedPod> blocked = List.of();

    /** {@code start} is the placer's cluster after the changes that precede all scheduling. */
    SimulatedCluster(
            Placer placer,
            SimulationPolicy policy,
            Cluster start,
            NodeTemplates templates,
            boolean autoscale,
            Set<String> lostZones) {
        now = policy.clock().instant();
        this.placer = placer;
        this.templates = templates;
        rescheduler = new Rescheduler(placer, start, autoscale ? templates.autoscalers(placer, lostZones) : null);
        relocation = new PodRelocation(rescheduler, placer.cluster());
        relocation.placePending(placer.profiles());
    }

    private SimulatedCluster(SimulatedCluster original, Rescheduler rescheduler) {
        placer = original.placer;
        now = original.now;
        templates = original.templates;
        this.rescheduler = rescheduler;
        relocation = new PodRelocation(original.relocation, rescheduler);
    }

    /** The placer's cluster, once the Pending pods that fit are placed. Memory is reserved for the pods of {@code nodes}. */
    public static SimulatedCluster toEmpty(Collection<String> nodes, Placer placer, SimulationPolicy policy) {
        placer.limits().reserveMemoryFor(NodeOutage.podsToPlace(nodes.stream(), placer.cluster()));
        return new SimulatedCluster(
                placer,
                policy,
                placer.cluster(),
                new NodeTemplates(placer.cluster(), policy.ownTaintKey()),
                false,
                Set.of());
    }

    /** A copy that can be changed independently. The pods that are stranded so far stay stranded in it. */
    public SimulatedCluster fork() {
        return new SimulatedCluster(this, rescheduler.fork());
    }

    public Cluster cluster() {
        return relocation.cluster();
    }

    /** Cordons the nodes, and evicts their pods as far as the PodDisruptionBudgets allow. */
    public Drain drain(Collection<String> nodes) {
        rescheduler.cordon(nodes);
        List<DrainBlocker> hanging = new ArrayList<>();
        nodes.stream().filter(this::neverEmpties).map(DrainBlocker::unreachable).forEach(hanging::add);
        nodes.stream()
                .flatMap(name -> cluster().node(name).orElseThrow().pods().stream())
                .filter(this::isHeldByFinalizer)
                .map(pod -> DrainBlocker.heldByFinalizer(pod, cluster().catalog()))
                .forEach(hanging::add);
        NodeDrain drain = new NodeDrain(relocation, nodes);
        blocked = drain.run();
        hanging.addAll(DrainBlocker.of(strandedOf(blocked)));
        List<DisplacedPod> displaced = withBlocked(relocation.displacedInStep());
        return new Drain(
                hanging,
                replacedOf(displaced),
                strandedOf(displaced),
                drain.timeline().seconds(),
                drain.timeline().steps(nodes.size(), !hanging.isEmpty()));
    }

    /** Deletes the Nodes. The pods that are still on them are displaced, whatever their PodDisruptionBudgets allow. */
    public void delete(Collection<String> nodes) {
        List<DisplacedPod> left = nodes.stream()
                .flatMap(name -> NodeOutage.movableOn(name, cluster()))
                .map(pod -> new DisplacedPod(pod, Simulation.Cause.Drained))
                .toList();
        left.forEach(each -> rescheduler.remove(each.pod()));
        nodes.forEach(name -> rescheduler.changeNodes(cluster -> cluster.withoutNode(name)));
        blocked = List.of();
        replace(left);
    }

    /** Adds a copy of each of these nodes as it was at the start. Returns the copies' names. */
    public List<String> addNodesLike(List<String> originals) {
        List<String> names = new ArrayList<>();
        for (String original : originals) {
            names.add(templates.nextLike(original, cluster()));
            rescheduler.changeNodes(cluster -> templates.addNodeLike(original, cluster));
        }
        if (!names.isEmpty()) {
            relocation.placePending(placer.profiles());
            relocation.settle();
        }
        return names;
    }

    /** From here on, {@link #outages} and a {@link Drain} leave out what happened before. A fork begins a step too. */
    public void beginStep() {
        relocation.beginStep();
    }

    /** The workloads that lost their last ready replica in this step. */
    public List<Simulation.Outage> outages() {
        return relocation.replicas().outages();
    }

    /** The pods of all steps that do not run now. */
    public List<Simulation.Stranded> stranded() {
        return strandedOf(displacedPods());
    }

    public List<Simulation.WorkloadImpact> workloads() {
        return relocation
                .replicas()
                .impactsOn(withBlocked(relocation.unexplained()).stream().map(DisplacedPod::pod));
    }

    /** The pods that were Pending at the start, and got a node. */
    public List<Simulation.Placed> nowPlaced() {
        return relocation.nowPlaced();
    }

    public List<Simulation.NeededNodes> neededNodes() {
        return rescheduler.needed();
    }

    /** What the steps so far depend on, but was not evaluated. */
    public SortedSet<String> unchecked(boolean drains) {
        UncheckedRelocations found =
                UncheckedRelocations.of(withBlocked(relocation.unexplained()), rescheduler, placer.profiles());
        SortedSet<String> unchecked = new TreeSet<>(found.constraints());
        unchecked.addAll(found.assumptions());
        if (placer.unknownKinds().contains(Kind.Pod)) {
            unchecked.add("pods: the cluster's pods are unknown");
        }
        if (drains && placer.unknownKinds().contains(Kind.PodDisruptionBudget)) {
            unchecked.add(UncheckedRelocations.UNKNOWN_BUDGETS);
        }
        return unchecked;
    }

    /** For pods that have already left their nodes. */
    void replace(List<DisplacedPod> displaced) {
        displaced.forEach(relocation::displace);
        relocation.settle();
    }

    /** Runs a trial with one Node deleted, at a cost that does not grow with the cluster. Its pods are not displaced yet. */
    <T> T without(IndexedNode node, Function<SimulatedCluster, T> trial) {
        return rescheduler.without(node, other -> trial.apply(new SimulatedCluster(this, other)));
    }

    Rescheduler rescheduler() {
        return rescheduler;
    }

    /** In name order. */
    List<DisplacedPod> displacedPods() {
        return withBlocked(relocation.displacedPods());
    }

    List<DisplacedPod> displacedInStep() {
        return withBlocked(relocation.displacedInStep());
    }

    List<Simulation.BlockingBudget> blockingBudgets() {
        return blocked.stream()
                .flatMap(each -> relocation.budgets().guarding(each.pod()).stream())
                .collect(Collectors.groupingBy(PodDisruptionBudget::key, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(same -> new Simulation.BlockingBudget(
                        same.get(0).key().namespace(),
                        same.get(0).key().name(),
                        same.get(0).disruptionsAllowed(),
                        same.size()))
                .toList();
    }

    List<Simulation.Replaced> replacedOf(List<DisplacedPod> pods) {
        return pods.stream()
                .map(pod -> pod.replaced(relocation.workloads()))
                .flatMap(Optional::stream)
                .toList();
    }

    List<Simulation.Stranded> strandedOf(List<DisplacedPod> pods) {
        return pods.stream()
                .map(pod -> pod.stranded(relocation.workloads()))
                .flatMap(Optional::stream)
                .toList();
    }

    private List<DisplacedPod> withBlocked(List<DisplacedPod> displaced) {
        if (blocked.isEmpty()) {
            return displaced;
        }
        Map<ObjectKey, DisplacedPod> all = new TreeMap<>();
        Stream.concat(displaced.stream(), blocked.stream()).forEach(pod -> all.put(pod.key(), pod));
        return List.copyOf(all.values());
    }

    private boolean isHeldByFinalizer(Pod pod) {
        return pod.isStuckTerminating(now)
                && !pod.isTiedToItsNode()
                && !pod.status().report().finalizers().isEmpty();
    }

    /** kubectl waits until each pod is gone, and only a kubelet can confirm that. */
    private boolean neverEmpties(String name) {
        NodeState state = cluster().node(name).orElseThrow();
        return state.node().readyIs(Condition.Status.Unknown)
                && !state.node().isOutOfService()
                && state.occupancy().unfinished().anyMatch(pod -> !pod.isTiedToItsNode());
    }
}
