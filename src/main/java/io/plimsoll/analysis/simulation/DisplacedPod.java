package io.plimsoll.analysis.simulation;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.collection.Keyed;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodResources;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A pod that loses its node in a simulation. In the end it has either a new node or an obstruction.
 *
 * @param key the real pod's key, however often it is replaced
 * @param from the node that it left
 * @param admitted the replacement's resources; null until its controller has created one
 * @param node where the replacement is scheduled
 */
record DisplacedPod(
        ObjectKey key,
        Pod pod,
        Simulation.Cause cause,
        String from,
        @Nullable PodResources admitted,
        @Nullable String node,
        @Nullable Obstruction obstruction)
        implements Keyed<ObjectKey> {
    /** The scheduler's order, with a workload's pods together so that they share a cycle, and ordinals ascending. */
    static final Comparator<DisplacedPod> ORDER = DisplacedPod::compare;

    private static final Comparator<Pod.Owner> OWNERS =
            Comparator.nullsLast(Comparator.comparing(Pod.Owner::kind).thenComparing(Pod.Owner::name));
    private static final String SUFFIX = " (replacement)";

    DisplacedPod(Pod pod, Simulation.Cause cause) {
        this(realKeyOf(pod), pod, cause, Objects.requireNonNull(pod.nodeName()), null, null, null);
    }

    private static int compare(DisplacedPod one, DisplacedPod other) {
        int order = Integer.compare(other.pod.priority(), one.pod.priority());
        order = order != 0
                ? order
                : one.pod.key().namespace().compareTo(other.pod.key().namespace());
        order = order != 0 ? order : OWNERS.compare(one.pod.owner(), other.pod.owner());
        order = order != 0
                ? order
                : Integer.compare(one.key().name().length(), other.key().name().length());
        return order != 0 ? order : one.key().compareTo(other.key());
    }

    static ObjectKey realKeyOf(Pod pod) {
        String name = pod.key().name();
        return name.endsWith(SUFFIX)
                ? new ObjectKey(pod.key().namespace(), name.substring(0, name.length() - SUFFIX.length()))
                : pod.key();
    }

    static ObjectKey replacementKeyOf(ObjectKey real) {
        return new ObjectKey(real.namespace(), real.name() + SUFFIX);
    }

    /** What its controller would create. Ephemeral volumes get new PersistentVolumeClaims, so they tie it to no node. */
    Pod template() {
        Constraints.Volumes volumes = pod.constraints().volumes();
        Pod next = pod.replacement(replacementKeyOf(key()));
        return volumes.ephemeral().isEmpty()
                ? next
                : next.withSpec(
                        next.resources(),
                        next.constraints()
                                .withVolumes(
                                        new Constraints.Volumes(volumes.claims(), List.of(), volumes.hasInTreeDisk())));
    }

    /** A pod that crashes, or cannot pull its image, is assumed to do the same on the next node. */
    boolean comesBackReady() {
        String waiting = pod.status().waitingReason();
        return pod.isReady()
                || waiting == null
                || waiting.equals("ContainerCreating")
                || waiting.equals("PodInitializing");
    }

    DisplacedPod admittedWith(PodResources created) {
        return new DisplacedPod(key, pod, cause, from, created, null, null);
    }

    /** Only once it is {@link #admitted}. It is made again each time, since a simulation would keep thousands. */
    Pod replacement() {
        Pod template = template();
        return template.withSpec(Objects.requireNonNull(admitted), template.constraints());
    }

    DisplacedPod unplaced() {
        return new DisplacedPod(key, pod, cause, from, admitted, null, null);
    }

    /** An evicted pod stays Terminating while its Node exists, is not out of service, and has no kubelet that answers. */
    boolean remainsIn(Cluster cluster) {
        Node old = cluster.nodes().get(from);
        return old != null && old.readyIs(Condition.Status.Unknown) && !old.isOutOfService();
    }

    DisplacedPod placedOn(String name) {
        return new DisplacedPod(key, pod, cause, from, admitted, name, null);
    }

    DisplacedPod stoppedBy(Obstruction by) {
        return new DisplacedPod(key, pod, cause, from, admitted, node, by);
    }

    boolean runsAgain() {
        return node != null && obstruction == null;
    }

    boolean isEvicted() {
        return obstruction == null || obstruction.obstacle().followsEviction();
    }

    boolean isStoppedBy(Simulation.Obstacle which) {
        return obstruction != null && obstruction.obstacle() == which;
    }

    boolean isOwnedBy(Kind kind) {
        return pod.owner() != null && pod.owner().kind().equals(kind.name());
    }

    Optional<Simulation.Replaced> replaced(WorkloadPods workloads) {
        return Optional.ofNullable(node)
                .filter(to -> obstruction == null)
                .map(to -> new Simulation.Replaced(
                        key().namespace(), key().name(), workloads.nameOf(pod), cause, from, to));
    }

    Optional<Simulation.Stranded> stranded(WorkloadPods workloads) {
        return Optional.ofNullable(obstruction)
                .map(by -> new Simulation.Stranded(
                        key().namespace(),
                        key().name(),
                        workloads.nameOf(pod),
                        cause,
                        from,
                        isEvicted(),
                        by.obstacle(),
                        by.reason(),
                        by.fix(),
                        by.scaleUp()));
    }
}
