package io.plimsoll.engine.workloads;

import io.plimsoll.engine.admission.Admission;
import io.plimsoll.engine.admission.Quotas;
import io.plimsoll.engine.scheduler.Preemption;
import io.plimsoll.engine.scheduler.RequestLimits;
import io.plimsoll.engine.scheduler.SchedulerProfiles;
import io.plimsoll.engine.scheduler.SchedulingCycle;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Update;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.Manifest;
import java.time.Instant;
import java.util.List;

/**
 * The nodes, quotas and claims of one request. Placing a workload changes them for the workloads after it.
 *
 * @param preemptsPlaceholders a replica counts as placed if it preempts only pods of negative priority
 */
record PlacementState(
        SchedulingState scheduling,
        Quotas quotas,
        NewVolumeClaims claims,
        SchedulerProfiles profiles,
        RequestLimits limits,
        KubeletVerdicts kubelets,
        boolean preemptsPlaceholders) {

    /**
     * The cluster with the manifests' other objects applied. An existing PersistentVolumeClaim or PersistentVolume
     * keeps its binding, and an existing ResourceClaim its allocation.
     */
    static PlacementState of(Placer placer, List<Manifest> manifests, boolean preemptsPlaceholders) {
        Cluster applied = withObjects(placer.cluster(), manifests);
        SchedulingState scheduling = placer.schedulingStateOf(applied);
        Quotas quotas = new Quotas(applied);
        PlacementState state = new PlacementState(
                scheduling,
                quotas,
                new NewVolumeClaims(scheduling, quotas),
                placer.profiles(),
                placer.limits(),
                new KubeletVerdicts(placer),
                preemptsPlaceholders);
        for (Manifest manifest : manifests) {
            state.limits.check();
            manifest.claim().ifPresent(claim -> state.claims.create(claim.key(), claim.request(), claim.volumeName()));
            manifest.resourceClaim().ifPresent(state::create);
        }
        return state;
    }

    /** With the objects of the manifests that are not claims. */
    static Cluster withObjects(Cluster cluster, List<Manifest> manifests) {
        Cluster applied = cluster;
        for (Manifest manifest : manifests) {
            Update object = manifest.update();
            if (object != null
                    && object.kind() != Kind.PersistentVolumeClaim
                    && object.kind() != Kind.ResourceClaim
                    && (object.kind() != Kind.PersistentVolume
                            || applied.catalog().volume(object.key().name()).isEmpty())) {
                applied = object.applyTo(applied, Instant.EPOCH);
            }
        }
        return applied;
    }

    private void create(ResourceClaim claim) {
        if (ResourceClaim.find(claim.key(), scheduling.catalog()).isEmpty()) {
            scheduling.put(claim);
            quotas.charge(claim);
        }
    }

    Admission admission() {
        return new Admission(scheduling.cluster(), scheduling::knows);
    }

    List<Pod> victimsOf(Preemption preemption) {
        return scheduling
                .cluster()
                .occupancyOf(preemption.node())
                .unfinished()
                .filter(pod -> preemption.victims().contains(pod.key().toString()))
                .toList();
    }

    PlacementState fork() {
        SchedulingState otherScheduling = scheduling.fork();
        Quotas otherQuotas = quotas.fork();
        return new PlacementState(
                otherScheduling,
                otherQuotas,
                claims.fork(otherScheduling, otherQuotas),
                profiles,
                limits,
                kubelets,
                preemptsPlaceholders);
    }

    /** Does nothing for a pod that is already gone, for example because it was preempted. */
    void remove(Pod pod) {
        if (contains(pod)) {
            scheduling.remove(pod.key());
            quotas.release(pod);
        }
    }

    boolean contains(Pod pod) {
        return pod.equals(scheduling.cluster().pods().get(pod.key()));
    }

    SchedulingCycle cycleFor(Pod template, Selector siblings) {
        return new SchedulingCycle(scheduling, template, siblings, profiles.of(template), limits);
    }
}
