package io.plimsoll.engine.workloads;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.Location;
import io.plimsoll.model.Note;
import io.plimsoll.model.Plural;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.TinyMemory;
import io.plimsoll.model.workload.ReplicatedWorkload;
import io.plimsoll.model.workload.Workload;
import io.plimsoll.model.workload.WorkloadKind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out why pods would never start, even if there is room for them. */
final class StartFailures {
    private static final String OS_LABEL = "kubernetes.io/os";

    private StartFailures() {}

    /** {@code start} is the state before the workload was placed. */
    static List<Note> of(PlacementState start, DesiredWorkload desired, ReplicaResults results, LateObjects late) {
        if (!desired.createsPods()) {
            return List.of();
        }
        Workload workload = desired.workload();
        Pod pod = desired.podFactory().template();
        return Stream.of(
                        paused(desired, start.scheduling()),
                        late.claims(workload).findFirst(),
                        refusedByKubelets(
                                results, workload.placeOf("containers").location()),
                        otherOperatingSystem(pod, workload, start.scheduling()),
                        tooLittleMemory(pod)
                                .map(message -> new Note(
                                        message, workload.placeOf("containers").location())),
                        SingleNodeClaims.splitReplicas(start, desired, results)
                                .map(message -> new Note(
                                        message, workload.placeOf("volumes").location())))
                .flatMap(Optional::stream)
                .toList();
    }

    static Optional<Note> refusedByKubelets(ReplicaResults results, @Nullable Location location) {
        int others = results.kubeletRefusals().size() - 1;
        String elsewhere =
                others > 0 ? " Its pods are also refused on " + Plural.count(others, "other node") + "." : "";
        return results.kubeletRefusals().stream()
                .findFirst()
                .map(first -> new Note(first.inSentences() + elsewhere + " " + first.fix(), location));
    }

    /** A paused Deployment scales the ReplicaSet that it has, but creates none. */
    private static Optional<Note> paused(DesiredWorkload desired, SchedulingState state) {
        Workload workload = desired.workload();
        boolean staysPaused = workload.paused() == null
                && state.catalog()
                        .controller(workload.kind().name(), workload.key())
                        .filter(ReplicatedWorkload::staysPaused)
                        .isPresent();
        if (workload.kind() != WorkloadKind.Deployment
                || !(staysPaused || Boolean.TRUE.equals(workload.paused()))
                || mayHaveItsReplicaSet(desired, state)) {
            return Optional.empty();
        }
        return Optional.of(new Note(
                staysPaused
                        ? "The Deployment is paused in the cluster, so this pod template is not rolled out. Run kubectl rollout resume, or set paused: false."
                        : "The Deployment is paused, so this pod template is not rolled out. Remove paused: true.",
                workload.manifest().places().of("spec.paused").location()));
    }

    private static boolean mayHaveItsReplicaSet(DesiredWorkload desired, SchedulingState state) {
        if (!state.knows(Kind.Deployment)) {
            return desired.hasPods();
        }
        Workload workload = desired.workload();
        return desired.keepsTemplate()
                && (desired.hasPods()
                        || !state.knows(Kind.ReplicaSet)
                        || state.catalog()
                                .within(Kind.ReplicaSet, workload.key().namespace(), ReplicatedWorkload.class)
                                .anyMatch(replicaSet -> workload.asOwner().equals(replicaSet.owner())));
    }

    /** The scheduler ignores spec.os. Any node that it may choose counts, because a rejected pod is scheduled again. */
    private static Optional<Note> otherOperatingSystem(Pod pod, Workload workload, SchedulingState state) {
        String wanted = workload.stated().operatingSystem();
        if (wanted.isEmpty()) {
            return Optional.empty();
        }
        return state.nodes().stream()
                .map(IndexedNode::node)
                .filter(node -> !operatingSystemOf(node).isEmpty()
                        && !operatingSystemOf(node).equals(wanted))
                .filter(node -> pod.nodeName() != null
                        ? pod.nodeName().equals(node.name())
                        : pod.constraints().selects(node)
                                && pod.constraints().toleratesTaintsOf(node)
                                && !node.cordoned())
                .findFirst()
                .map(node -> new Note(
                        ("The pod sets os.name to %s, but the scheduler ignores that and may choose the %s node %s, whose"
                                        + " kubelet rejects the pod. Add the nodeSelector %s: %1$s.")
                                .formatted(wanted, operatingSystemOf(node), node.name(), OS_LABEL),
                        workload.placeOf("os").location()));
    }

    private static String operatingSystemOf(Node node) {
        return node.labels().getOrDefault(OS_LABEL, node.machine().versions().operatingSystem());
    }

    private static Optional<String> tooLittleMemory(Pod pod) {
        return pod.resources().containers().stream()
                .filter(container -> TinyMemory.isIn(container.limits()))
                .findFirst()
                .map(container -> "The container %s cannot start, because its memory limit is %s. %s"
                        .formatted(container.name(), TinyMemory.describe(container.limits()), TinyMemory.FIX));
    }
}
