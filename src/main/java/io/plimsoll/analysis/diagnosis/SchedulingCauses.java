package io.plimsoll.analysis.diagnosis;

import io.plimsoll.engine.devices.ClaimRelease;
import io.plimsoll.engine.scheduler.NodeVerdict;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.engine.workloads.WorkloadPlacement;
import io.plimsoll.model.ObjectReference;
import io.plimsoll.model.Plural;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Finds what to do about a pod that fits on no node. The smallest change to the pod is the last resort, because it often
 * defeats the workload's purpose, as taking a GPU pod's GPU away does.
 */
record SchedulingCauses(Pod pod, WorkloadPlacement placement, Placer placer) {
    private static final List<String> REVISION_LABELS =
            List.of("pod-template-hash", "rollouts-pod-template-hash", "controller-revision-hash");

    Cause cause() {
        return waitingForVictims()
                .or(this::ownOldPods)
                .or(() -> new DaemonSetCauses(pod, placement, placer).cause())
                .or(() -> new NodeCauses(pod, placement, cluster()).cause())
                .or(() -> new DeviceCauses(placement, cluster()).cause())
                .or(this::taintedDomains)
                .orElseGet(this::smallestChange);
    }

    private Optional<Cause> waitingForVictims() {
        return Optional.ofNullable(pod.status().nominatedNodeName())
                .flatMap(cluster()::node)
                .flatMap(node -> {
                    List<Pod> victims = node.pods().stream()
                            .filter(other -> other.deletedAt() != null
                                    && !other.isFinished()
                                    && other.priority() < pod.priority())
                            .toList();
                    return victims.isEmpty()
                            ? Optional.empty()
                            : Optional.of(Cause.of(
                                            "The scheduler has preempted %s on %s for it."
                                                    .formatted(names(victims), node.name()),
                                            "Wait for them to stop. If one outlasts its grace period, see its own diagnosis.",
                                            ObjectReference.toNode(node.name()))
                                    .naming(victims.stream().map(Cause::referenceTo)));
                });
    }

    /** In a rolling update, an old pod stops only after a new one is ready, unless the strategy allows a gap. */
    private Optional<Cause> ownOldPods() {
        Catalog catalog = cluster().catalog();
        Pod.Owner workload = catalog.workloadOf(pod).orElse(null);
        if (workload == null || workload.kind().equals(Kind.StatefulSet.name())) {
            return Optional.empty();
        }
        List<Pod> old = cluster()
                .pods()
                .in(pod.key().namespace())
                .filter(other -> other.nodeName() != null && !other.isFinished() && isOfAnotherRevision(other))
                .filter(other ->
                        catalog.workloadOf(other).filter(workload::equals).isPresent())
                .toList();
        Cluster without = cluster();
        for (Pod other : old) {
            without = ClaimRelease.afterDeleting(other.key(), without.withoutPod(other.key()));
        }
        if (old.isEmpty() || !placer.on(without).place(pod).fits()) {
            return Optional.empty();
        }
        String explanation =
                "It would fit without the pods of another revision of %s: %s.".formatted(workload, names(old));
        return Optional.of(Cause.of(explanation, fixForUpdate(workload, old))
                .naming(old.stream().map(Cause::referenceTo)));
    }

    private String fixForUpdate(Pod.Owner workload, List<Pod> old) {
        if (old.stream().anyMatch(other -> other.deletedAt() != null)) {
            return "Wait for the old pods that are terminating. If one outlasts its grace period, see its own diagnosis.";
        }
        String oldFirst = "The rollout waits for this pod before it stops an old one. Let an old pod stop first:"
                + " set maxSurge to 0 and maxUnavailable to 1 in the update strategy of " + workload;
        return workload.kind().equals(Kind.DaemonSet.name())
                ? oldFirst + "."
                : oldFirst + ", or use Recreate. To update without losing a replica, make room for one more pod.";
    }

    private boolean isOfAnotherRevision(Pod other) {
        return REVISION_LABELS.stream()
                .anyMatch(label ->
                        !Objects.equals(pod.labels().get(label), other.labels().get(label)));
    }

    /** By default a spread also counts the nodes whose taints the pod does not tolerate, and those stay empty. */
    private Optional<Cause> taintedDomains() {
        Constraints constraints = pod.constraints();
        List<Constraints.Spread> honouring = constraints.spread().stream()
                .map(Constraints.Spread::honouringTaints)
                .toList();
        if (honouring.equals(constraints.spread())
                || !placer.place(pod.withSpec(pod.resources(), constraints.withSpread(honouring)))
                        .fits()) {
            return Optional.empty();
        }
        List<String> tainted = cluster().nodes().values().stream()
                .filter(node -> constraints.selects(node) && !constraints.toleratesTaintsOf(node))
                .map(Node::name)
                .sorted()
                .toList();
        return Optional.of(Cause.of(
                        "Its topology spread also counts nodes whose taints it does not tolerate: "
                                + Plural.listed(tainted) + ".",
                        "Set nodeTaintsPolicy: Honor in the pod template's topologySpreadConstraints.")
                .naming(tainted.stream().limit(Plural.MAX_LISTED).map(ObjectReference::toNode)));
    }

    private Cause smallestChange() {
        List<NodeVerdict> misses = Objects.requireNonNullElse(placement.nearestMisses(), List.of());
        return Cause.fixedBy(Objects.requireNonNullElse(placement.smallestChange(), ""))
                .naming(misses.stream().limit(1).map(miss -> ObjectReference.toNode(miss.name())));
    }

    private static String names(List<Pod> pods) {
        return Plural.listed(pods.stream().map(other -> other.key().toString()).toList());
    }

    private Cluster cluster() {
        return placer.cluster();
    }
}
