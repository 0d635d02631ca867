package io.plimsoll.engine.workloads;

import io.plimsoll.engine.admission.PodRefusal;
import io.plimsoll.engine.kubelet.topology.KubeletRefusal;
import io.plimsoll.engine.scheduler.NodeVerdict;
import io.plimsoll.engine.scheduler.Preemption;
import io.plimsoll.model.Location;
import io.plimsoll.model.Note;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.autoscaling.ScaleUp;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.Workload;
import io.plimsoll.model.workload.WorkloadKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one workload's replicas go.
 *
 * @param placed how many replicas fit without preemption
 * @param unchecked constraints that the answer depends on, but that were not evaluated
 * @param location where its manifest is written, or the field for which its pods are refused
 * @param podsRefused true if the API server would create none of its new pods, and otherwise null
 * @param startFailures why pods that are placed would not start; null if there is no such reason
 * @param kubeletRefusals the chosen nodes whose kubelet refuses the pods, which is also a start failure; null if none
 * @param message why the first unplaced replica does not fit, or else the first start failure
 * @param scaleUp whether a node would come for the pods that fit on no existing one; null if no autoscaler was asked
 * @param rollout only for a workload that is already running
 * @param stoppedBy why one more replica than {@code maxReplicas} does not fit
 */
public record WorkloadPlacement(
        WorkloadKind kind,
        String namespace,
        String name,
        @Nullable Location location,
        int replicas,
        ReplicasFrom replicasFrom,
        int placed,
        boolean fits,
        List<OnNode> placements,
        List<String> unchecked,
        List<String> warnings,
        @Nullable Boolean podsRefused,
        @Nullable List<Note> startFailures,
        @Nullable List<KubeletRefusal> kubeletRefusals,
        @Nullable String message,
        @Nullable String smallestChange,
        @Nullable List<NodeVerdict> nearestMisses,
        @Nullable Preemption preemption,
        @Nullable ScaleUp scaleUp,
        @Nullable Rollout rollout,
        @Nullable Integer maxReplicas,
        @Nullable String stoppedBy,
        @Nullable List<NodeVerdict> nodes) {
    public record OnNode(String node, int replicas) {}

    public enum ReplicasFrom {
        manifest,
        live,
        autoscaler,
        /** A DaemonSet runs one pod on each eligible node. */
        nodes,
        defaults
    }

    static WorkloadPlacement of(
            DesiredWorkload desired,
            ReplicaResults results,
            List<Note> startFailures,
            UncheckedConstraints constraints,
            @Nullable Rollout rollout,
            @Nullable MaxReplicas max) {
        Workload workload = desired.workload();
        PodRefusal refusal = results.failure() == null ? null : desired.refusal();
        Subject subject = new Subject(
                workload.kind(),
                workload.key(),
                refusal == null ? workload.manifest().location() : refusal.location(),
                desired.count(),
                desired.countFrom(),
                refusal != null);
        return of(subject, results, startFailures, constraints, rollout, max);
    }

    static WorkloadPlacement of(Pod pending, ReplicaResults results, UncheckedConstraints constraints) {
        Subject subject = new Subject(WorkloadKind.Pod, pending.key(), null, 1, ReplicasFrom.live, false);
        return of(
                subject,
                results,
                StartFailures.refusedByKubelets(results, null).stream().toList(),
                constraints,
                null,
                null);
    }

    /** Such as {@code Deployment shop/web}. */
    public String subject() {
        return kind + " " + namespace + "/" + name;
    }

    public WorkloadPlacement with(@Nullable ScaleUp answer) {
        return new WorkloadPlacement(
                kind,
                namespace,
                name,
                location,
                replicas,
                replicasFrom,
                placed,
                fits,
                placements,
                unchecked,
                warnings,
                podsRefused,
                startFailures,
                kubeletRefusals,
                message,
                smallestChange,
                nearestMisses,
                preemption,
                answer,
                rollout,
                maxReplicas,
                stoppedBy,
                nodes);
    }

    private record Subject(
            WorkloadKind kind,
            ObjectKey key,
            @Nullable Location location,
            int replicas,
            ReplicasFrom from,
            boolean podsRefused) {}

    private static WorkloadPlacement of(
            Subject subject,
            ReplicaResults results,
            List<Note> startFailures,
            UncheckedConstraints constraints,
            @Nullable Rollout rollout,
            @Nullable MaxReplicas max) {
        PlacementFailure failure = results.failure();
        String firstStartFailure =
                startFailures.isEmpty() ? null : startFailures.get(0).message();
        return new WorkloadPlacement(
                subject.kind(),
                subject.key().namespace(),
                subject.key().name(),
                subject.location(),
                subject.replicas(),
                subject.from(),
                results.placed(),
                failure == null && startFailures.isEmpty(),
                results.placements(),
                constraints.unchecked(),
                constraints.warnings(),
                subject.podsRefused() ? Boolean.TRUE : null,
                startFailures.isEmpty() ? null : startFailures,
                results.kubeletRefusals().isEmpty() ? null : results.kubeletRefusals(),
                failure == null ? firstStartFailure : failure.message(),
                failure == null ? null : failure.smallestChange(),
                failure == null ? null : failure.nearestMisses(),
                failure == null ? null : failure.preemption(),
                null,
                rollout,
                max == null ? null : max.replicas(),
                max == null ? null : max.stoppedBy(),
                results.nodes());
    }
}
