package io.plimsoll.engine.workloads;

import io.plimsoll.engine.admission.PodRefusal;
import io.plimsoll.engine.kubelet.topology.KubeletRefusal;
import io.plimsoll.engine.kubelet.topology.NumaVerdict;
import io.plimsoll.engine.scheduler.NodeVerdict;
import io.plimsoll.engine.scheduler.SchedulingCycle;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.Workload;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Places the replicas of one workload one by one. Nothing else may change the {@link PlacementState} while it is in
 * use.
 */
final class ReplicaPlacer {
    private record Current(int index, Pod pod, SchedulingCycle cycle) {}

    private final PlacementState state;
    private final Workload workload;
    private final PodFactory podFactory;
    private final boolean interchangeable;
    private final @Nullable PodRefusal podRefusal;
    private @Nullable Current current;
    private int preemptedPlaceholders;

    /** Of the replica that was tried last. */
    private @Nullable KubeletRefusal kubeletRefusal;

    ReplicaPlacer(PlacementState state, DesiredWorkload desired) {
        this.state = state;
        workload = desired.workload();
        podFactory = desired.podFactory();
        podRefusal = desired.refusal();
        interchangeable = podFactory.replicasAreInterchangeable();
    }

    /**
     * Empty if the replica cannot be placed, or if the kubelet of the scheduler's choice refuses it. Its
     * PersistentVolumeClaims are created in any case.
     */
    Optional<IndexedNode> place(int index) {
        return place(index, false);
    }

    /** Like {@link #place}, but a replica that its kubelet refuses is bound too. See {@link #kubeletRefusal}. */
    Optional<IndexedNode> schedule(int index) {
        return place(index, true);
    }

    Optional<KubeletRefusal> kubeletRefusal() {
        return Optional.ofNullable(kubeletRefusal);
    }

    private Optional<IndexedNode> place(int index, boolean bindsIfRefused) {
        kubeletRefusal = null;
        Current replica = select(index);
        if (podRefusal != null || refusal(replica).isPresent()) {
            return Optional.empty();
        }
        Optional<IndexedNode> chosen = replica.cycle().choose().or(() -> afterPreemptingPlaceholders(replica.cycle()));
        if (chosen.isEmpty()) {
            return chosen;
        }
        NumaVerdict verdict = state.kubelets().on(replica.pod(), workload, chosen.get(), state.scheduling());
        kubeletRefusal = verdict.refusal();
        if (kubeletRefusal != null && !bindsIfRefused) {
            return Optional.empty();
        }
        bind(replica, chosen.get());
        verdict.recordWith(state.scheduling()::apply);
        return chosen;
    }

    /** Like {@link #place}, if the scheduler chose this node. False if the replica does not fit there. */
    boolean placeOn(int index, String nodeName) {
        Current replica = select(index);
        Optional<IndexedNode> node = replica.cycle().feasible().stream()
                .filter(each -> each.name().equals(nodeName))
                .findFirst();
        node.ifPresent(feasible -> bind(replica, feasible));
        return node.isPresent();
    }

    private void bind(Current replica, IndexedNode node) {
        replica.cycle().place(node);
        state.quotas().charge(replica.pod());
    }

    /** Pods of negative priority exist to hold room until another pod needs it. */
    private Optional<IndexedNode> afterPreemptingPlaceholders(SchedulingCycle cycle) {
        List<Pod> victims = Optional.of(cycle)
                .filter(any -> state.preemptsPlaceholders())
                .flatMap(SchedulingCycle::preemptionFromSample)
                .map(state::victimsOf)
                .orElse(List.of());
        if (victims.isEmpty() || victims.stream().anyMatch(victim -> victim.priority() >= 0)) {
            return Optional.empty();
        }
        victims.forEach(this::remove);
        preemptedPlaceholders += victims.size();
        return cycle.choose();
    }

    int preemptedPlaceholders() {
        return preemptedPlaceholders;
    }

    /** Only for a replica that could not be placed. */
    PlacementFailure failure(int index) {
        if (podRefusal != null) {
            return new PlacementFailure(podRefusal.message(), podRefusal.fix(), null, null);
        }
        if (kubeletRefusal != null) {
            return new PlacementFailure(kubeletRefusal.inSentences(), kubeletRefusal.fix(), null, null);
        }
        Current replica = select(index);
        return refusal(replica)
                .map(PlacementFailure::ofAdmission)
                .orElseGet(() -> PlacementFailure.in(replica.cycle()));
    }

    /** The API server's refusal, if the replica would exceed a ResourceQuota. */
    Optional<String> quotaRefusal(int index) {
        return state.quotas().refusal(select(index).pod());
    }

    /** Only for a replica that is not placed yet. */
    List<NodeVerdict> verdicts(int index) {
        return select(index).cycle().verdicts();
    }

    void remove(Pod old) {
        if (current != null && state.contains(old)) {
            current.cycle().podRemoved(old);
        }
        state.remove(old);
    }

    private Optional<String> refusal(Current replica) {
        return state.claims().refusalFor(replica.pod()).or(() -> state.quotas().refusal(replica.pod()));
    }

    private Current select(int index) {
        if (current != null && current.index() == index) {
            return current;
        }
        Pod pod = podFactory.pod(index);
        podFactory.claims(index, pod).forEach((key, request) -> state.claims().create(key, request, null));
        SchedulingCycle cycle = current != null && interchangeable
                ? current.cycle()
                : state.cycleFor(interchangeable ? podFactory.template() : pod, podFactory.siblings());
        cycle.setPod(pod);
        current = new Current(index, pod, cycle);
        return current;
    }
}
