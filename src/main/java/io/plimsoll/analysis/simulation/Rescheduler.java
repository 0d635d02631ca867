package io.plimsoll.analysis.simulation;

import io.plimsoll.analysis.autoscaling.Autoscalers;
import io.plimsoll.analysis.autoscaling.NewNode;
import io.plimsoll.analysis.autoscaling.ScaleUpOption;
import io.plimsoll.engine.devices.PodClaims;
import io.plimsoll.engine.kubelet.topology.KubeletRefusal;
import io.plimsoll.engine.kubelet.topology.NumaVerdict;
import io.plimsoll.engine.scheduler.FitShortcut;
import io.plimsoll.engine.scheduler.SchedulingCycle;
import io.plimsoll.engine.scheduler.SchedulingCycles;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.autoscaling.ScaleUp;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/**
 * Finds a node for one pod after another: first as the scheduler would, and then by adding nodes as an autoscaler
 * would.
 */
final class Rescheduler {
    private final Placer placer;
    private final @Nullable Autoscalers autoscalers;
    private final List<NewNode> added = new ArrayList<>();
    private final Map<ObjectKey, ScaleUp> scaleUps = new HashMap<>();
    private final FailedAttempts failed = new FailedAttempts();

    private final int lowestPriority;
    private SchedulingCycles cycles;

    /** By pod, why its kubelet refused it when it was last tried. */
    private PMap<ObjectKey, KubeletRefusal> kubeletRefusals = HashTreePMap.empty();

    /** By pod, why a kubelet's verdict on it was unknown. */
    private PMap<ObjectKey, String> uncheckedByKubelets = HashTreePMap.empty();

    /** The cluster with other nodes than the cycles have. Setting them up again visits every node, so it is put off. */
    private @Nullable Cluster changed;

    private boolean assumesRoom;

    /**
     * {@code start} is the cluster after the simulated changes.
     *
     * @param placer has the cluster as it was before any pod was displaced
     * @param autoscalers null if no node may be added
     */
    Rescheduler(Placer placer, Cluster start, @Nullable Autoscalers autoscalers) {
        this.placer = placer;
        this.autoscalers = autoscalers;
        lowestPriority = placer.cluster().pods().values().stream()
                .filter(pod -> !pod.isFinished())
                .mapToInt(Pod::priority)
                .min()
                .orElse(Integer.MAX_VALUE);
        cycles = cyclesOn(start);
    }

    private Rescheduler(Rescheduler origin, SchedulingState state) {
        lowestPriority = origin.lowestPriority;
        placer = origin.placer;
        autoscalers = origin.autoscalers;
        added.addAll(origin.added);
        uncheckedByKubelets = origin.uncheckedByKubelets;
        if (autoscalers != null) {
            autoscalers.forgetUndecidedPods();
        }
        cycles = new SchedulingCycles(state, placer.profiles(), placer.limits());
    }

    /** Runs a trial with one Node deleted, and then undoes the trial's changes. */
    <T> T without(IndexedNode node, Function<Rescheduler, T> trial) {
        return state().without(node, () -> trial.apply(new Rescheduler(this, state())));
    }

    Rescheduler fork() {
        return new Rescheduler(this, state().fork());
    }

    void changeNodes(UnaryOperator<Cluster> change) {
        changed = change.apply(cluster());
        beginRound();
    }

    void cordon(Collection<String> names) {
        List<Node> nodes = names.stream()
                .map(name ->
                        NodeEdits.cordoned(cluster().node(name).orElseThrow().node()))
                .toList();
        if (changed == null && state().nodeLookup().canRetaint(nodes.size())) {
            nodes.forEach(state()::retaint);
            failed.nodesChanged();
            cycles = new SchedulingCycles(state(), placer.profiles(), placer.limits());
            beginRound();
        } else {
            nodes.forEach(node -> changeNodes(cluster -> cluster.withNode(node, Instant.EPOCH)));
        }
    }

    /**
     * For a trial that asks only whether the pods come back. If it is proven that all their replacements fit, none is
     * really placed, and their nodes are meaningless.
     */
    void skipPlacingIfRoomIsCertain(List<Pod> leaving, List<Pod> replacements) {
        if (placer.numa().mayRefuseAnyOf(replacements)) {
            return;
        }
        boolean areGone =
                leaving.stream().allMatch(pod -> state().node(pod.nodeName()).isEmpty());
        SchedulingState emptied = areGone ? state() : state().fork();
        if (!areGone) {
            leaving.forEach(pod -> emptied.remove(pod.key()));
        }
        assumesRoom = new FitShortcut(emptied, placer.profiles(), placer.limits()).provesRoomFor(replacements);
    }

    Cluster cluster() {
        return changed == null ? cycles.state().cluster() : changed;
    }

    /** As {@link SchedulingState#clusterExceptPods}. */
    Cluster clusterExceptPods() {
        return changed == null ? cycles.state().clusterExceptPods() : changed;
    }

    @Nullable
    Pod pod(ObjectKey key) {
        return changed == null ? cycles.state().pod(key) : changed.pods().get(key);
    }

    private SchedulingCycles cycles() {
        if (changed != null) {
            cycles = new SchedulingCycles(cycles.state().updatedTo(changed), placer.profiles(), placer.limits());
            changed = null;
            failed.nodesChanged();
        }
        return cycles;
    }

    SchedulingState state() {
        return cycles().state();
    }

    /** For nodes that an autoscaler added before the start. */
    void countAsAdded(List<NewNode> nodes) {
        added.addAll(nodes);
    }

    /** The nodes that were added, by template, pool and zone. */
    List<Simulation.NeededNodes> needed() {
        return added.stream()
                .collect(Collectors.groupingBy(
                        node -> String.join(
                                " ",
                                node.like(),
                                node.node().pool(),
                                node.node().zone().name()),
                        TreeMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(alike -> {
                    Node node = alike.get(0).node();
                    return new Simulation.NeededNodes(
                            alike.get(0).like(),
                            alike.size(),
                            node.pool(),
                            node.instanceType(),
                            node.zone().name());
                })
                .toList();
    }

    /** Places the pod on an existing node. Empty if it fits on none, or if the kubelet of the scheduler's choice refuses it. */
    Optional<String> place(Pod pod) {
        placer.limits().check();
        kubeletRefusals = kubeletRefusals.isEmpty() ? kubeletRefusals : kubeletRefusals.minus(pod.key());
        if (assumesRoom) {
            return Optional.of("");
        }
        if (isHopeless(pod) || failed.wouldFindNoNode(pod)) {
            return Optional.empty();
        }
        SchedulingCycle cycle = cycles().of(pod);
        Optional<IndexedNode> node = cycle.chooseFromSample();
        if (node.isEmpty()) {
            // Each attempt may free a ResourceClaim, so a pod with devices is always tried.
            failed.foundNoNode(pod, cycle.isHopeless() && !PodClaims.mayNeedDevices(pod));
            return Optional.empty();
        }
        NumaVerdict verdict = placer.kubeletVerdictOn(pod, node.get(), state());
        if (verdict.refusal() != null) {
            kubeletRefusals = kubeletRefusals.plus(pod.key(), verdict.refusal());
            return Optional.empty();
        }
        if (verdict.unchecked() != null) {
            uncheckedByKubelets = uncheckedByKubelets.plus(pod.key(), verdict.unchecked());
        }
        cycle.place(node.get());
        verdict.recordWith(state()::apply);
        return node.map(IndexedNode::name);
    }

    private boolean isHopeless(Pod pod) {
        return changed == null && failed.isHopeless(pod);
    }

    /** Present if a kubelet refused the pod when it was last tried. It is then not Pending, so nothing makes room for it. */
    Optional<KubeletRefusal> kubeletRefusalOf(Pod pod) {
        return Optional.ofNullable(kubeletRefusals.get(pod.key()));
    }

    Optional<String> uncheckedByKubeletsFor(ObjectKey pod) {
        return Optional.ofNullable(uncheckedByKubelets.get(pod));
    }

    /** Removes the pods that the scheduler would preempt for it, and returns them. */
    List<Pod> preemptFor(Pod pod) {
        if (pod.priority() <= lowestPriority
                || isHopeless(pod)
                || kubeletRefusals.containsKey(pod.key())
                || failed.wouldFindNoVictims(pod)) {
            return List.of();
        }
        List<Pod> victims = cycles().of(pod).preemptionFromSample().stream()
                .flatMap(preemption -> state().cluster()
                        .occupancyOf(preemption.node())
                        .unfinished()
                        .filter(other ->
                                preemption.victims().contains(other.key().toString())))
                .toList();
        victims.forEach(this::remove);
        if (victims.isEmpty()) {
            failed.foundNoVictims(pod);
        }
        return victims;
    }

    /** Adds the node that an autoscaler would add for the pod, if any, and places the pod there. */
    Optional<String> growFor(Pod pod) {
        if (autoscalers == null || kubeletRefusals.containsKey(pod.key())) {
            return Optional.empty();
        }
        ScaleUp refusal = failed.refusalByAutoscalers(pod);
        ScaleUpOption option =
                refusal != null ? new ScaleUpOption(refusal, null) : autoscalers.optionFor(pod, cluster());
        NewNode node = option.node();
        if (node == null) {
            scaleUps.put(pod.key(), option.scaleUp());
            if (option.scaleUp().is(ScaleUp.Answer.No)) {
                failed.autoscalersRefused(pod, option.scaleUp());
            }
            return Optional.empty();
        }
        added.add(node);
        changed = node.addTo(cluster());
        failed.roomWasMade();
        return place(pod);
    }

    /** The autoscalers' last answer for a pod that got no node from them. */
    @Nullable
    ScaleUp scaleUpOf(Pod pod) {
        return scaleUps.get(pod.key());
    }

    void remove(Pod pod) {
        cycles().remove(pod);
        failed.roomWasMade();
    }

    /** A pod's devices on a deleted node are gone, but others may use its shared claims and network devices. */
    void releaseClaimsIfGone(DisplacedPod displaced) {
        ObjectKey pod = displaced.pod().key();
        if (!clusterExceptPods().catalog().devices().claimsReservedFor(pod).isEmpty()
                && !displaced.remainsIn(clusterExceptPods())) {
            state().releaseClaimsOf(pod);

            failed.roomWasMade();
        }
    }

    void beginRound() {
        failed.beginRound();
    }

    /** The scheduler's message for the pod. It is cached until the next round. */
    String refusalOf(Pod pod) {
        return failed.schedulerMessage(pod, () -> cycles().of(pod).fitErrorMessage());
    }

    private SchedulingCycles cyclesOn(Cluster cluster) {
        return new SchedulingCycles(placer.schedulingStateOf(cluster), placer.profiles(), placer.limits());
    }
}
