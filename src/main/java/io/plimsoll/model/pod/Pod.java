package io.plimsoll.model.pod;

import static io.plimsoll.model.pod.EpochSeconds.UNKNOWN;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.collection.Keyed;
import io.plimsoll.model.packed.Packed;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import io.plimsoll.model.workload.DaemonSet;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import jdk.internal.ValueBased;
import org.jspecify.annotations.Nullable;

/**
 * A pod, with only the fields that some rule reads.
 *
 * @param uidHash distinguishes it from an earlier pod of the same name, in a twentieth of the memory that the UID would
 *     need
 * @param isStatic run from a file or URL on the node, or the API server's mirror of such a pod
 * @param createdSecond in the form of {@link EpochSeconds}, as are {@code startedSecond} and {@code readyChangedSecond}
 * @param deletedAt the end of its grace period, once it is terminating
 */
@ValueBased
public record Pod(
        ObjectKey key,
        int uidHash,
        Map<String, String> labels,
        @Nullable Owner owner,
        boolean isStatic,
        int createdSecond,
        int startedSecond,
        int readyChangedSecond,
        @Nullable Instant deletedAt,
        @Nullable String nodeName,
        PodResources resources,
        Constraints constraints,
        Packed<Lifecycle> packedLifecycle,
        Status status)
        implements Keyed<ObjectKey> {

    private static final Duration STUCK_AFTER_GRACE_PERIOD = Duration.ofSeconds(60);
    /** The pod's controller. */
    @ValueBased
    public record Owner(String kind, String name) {

        @Override
        public String toString() {
            return kind + "/" + name;
        }
    }

    public enum Phase {
        Pending,
        Running,
        Succeeded,
        Failed,
        Unknown
    }

    /**
     * The pod's state. It has no times, so that healthy replicas share one instance.
     *
     * @param waitingReason why its first waiting container waits, such as {@code CrashLoopBackOff}
     * @param unscheduled null before the scheduler's first attempt, and once the pod is bound
     */
    @ValueBased
    public record Status(
            Phase phase,
            boolean ready,

            @Nullable String waitingReason,
            @Nullable String nominatedNodeName,
            @Nullable Unscheduled unscheduled,
            Packed<PodReport> packedReport) {
        /** Shared, because a simulation starts thousands of pods. */
        private static final Status READY = new Status(Phase.Running, true, null, null, null, PodReport.NONE.packed());

        public static final Status NEW = new Status(Phase.Pending, false, null, null, null, PodReport.NONE.packed());

        public PodReport report() {
            return packedReport.unpack();
        }
    }

    /** The condition {@code PodScheduled=False}. */
    public record Unscheduled(
            String reason, String message, @Nullable Instant since) {}

    public Lifecycle lifecycle() {
        return packedLifecycle.unpack();
    }

    public @Nullable Instant createdAt() {
        return EpochSeconds.toInstant(createdSecond);
    }

    public @Nullable Instant startedAt() {
        return EpochSeconds.toInstant(startedSecond);
    }

    /** When it last became ready or unready. */
    public @Nullable Instant readyChangedAt() {
        return EpochSeconds.toInstant(readyChangedSecond);
    }

    /** An equal pod that uses the other's parts where they are equal, so that those are in memory once. */
    public Pod sharingWith(Pod other) {
        return new Pod(
                either(key, other.key),
                uidHash,
                either(labels, other.labels),
                owner == null ? null : either(owner, other.owner),
                isStatic,
                createdSecond,
                startedSecond,
                readyChangedSecond,
                deletedAt,
                nodeName,
                either(resources, other.resources),
                either(constraints, other.constraints),
                either(packedLifecycle, other.packedLifecycle),
                either(status, other.status));
    }

    private static <T> T either(T own, @Nullable T other) {
        return other != null && own.equals(other) ? other : own;
    }

    public boolean isStuckTerminating(Instant now) {
        return deletedAt != null && now.isAfter(deletedAt.plus(STUCK_AFTER_GRACE_PERIOD));
    }

    /** A finished pod uses no resources on its node. A terminating one still does. */
    public boolean isFinished() {
        return status.phase() == Phase.Succeeded || status.phase() == Phase.Failed;
    }

    public boolean isReady() {
        return status.ready() && !isFinished();
    }

    /** The kubelet is starting it, and has not set up its volumes and its network yet. */
    public boolean awaitsSandbox() {
        return status.phase() == Phase.Pending && status.report().awaitsSandbox();
    }

    /** The word that {@code kubectl get pods} would show for why it does not run. */
    public String stateInAWord() {
        return Objects.requireNonNullElse(status.waitingReason(), status.phase().name());
    }

    public int priority() {
        return constraints.priority().value();
    }

    /** The kubelet admits it first, and never evicts it. */
    public boolean isCritical() {
        return isStatic || priority() >= Constraints.Priority.CLUSTER_CRITICAL;
    }

    /** The PersistentVolumeClaims that it mounts. An ephemeral volume's claim is named after the pod. */
    public List<ObjectKey> claims() {
        Constraints.Volumes volumes = constraints.volumes();
        if (volumes.claimCount() == 0) {
            return List.of();
        }
        return Stream.concat(
                        volumes.claims().stream().map(name -> new ObjectKey(key.namespace(), name)),
                        volumes.ephemeral().stream().map(this::claimFrom))
                .distinct()
                .toList();
    }

    public ObjectKey claimFrom(PersistentVolumeClaim.Template ephemeral) {
        return new ObjectKey(key.namespace(), key.name() + "-" + ephemeral.name());
    }

    public Pod boundTo(String node) {
        return new Pod(
                key,
                uidHash,
                labels,
                owner,
                isStatic,
                createdSecond,
                startedSecond,
                readyChangedSecond,
                deletedAt,
                node,
                resources,
                constraints,
                packedLifecycle,
                status);
    }

    /** A pod that is yet to be created, with this one's spec. */
    public Pod copy(ObjectKey newKey, Map<String, String> newLabels) {
        return new Pod(
                newKey,
                0,
                newLabels,
                null,
                false,
                UNKNOWN,
                UNKNOWN,
                UNKNOWN,
                null,
                nodeName,
                resources,
                constraints,
                packedLifecycle,
                Status.NEW);
    }

    /** The pod that its controller would create to replace it. */
    public Pod replacement(ObjectKey newKey) {
        return new Pod(
                newKey,
                0,
                labels,
                owner,
                false,
                UNKNOWN,
                UNKNOWN,
                UNKNOWN,
                null,
                null,
                resources,
                constraints,
                packedLifecycle,
                Status.NEW);
    }

    public Pod ownedBy(Owner controller) {
        return new Pod(
                key,
                uidHash,
                labels,
                controller,
                isStatic,
                createdSecond,
                startedSecond,
                readyChangedSecond,
                deletedAt,
                nodeName,
                resources,
                constraints,
                packedLifecycle,
                status);
    }

    /** The same pod once its containers run. */
    public Pod running(boolean ready) {
        Status changed = new Status(
                Phase.Running,
                ready,
                ready ? null : status.waitingReason(),
                status.nominatedNodeName(),
                null,
                status.report().cleared().packed());
        Status running = changed.equals(Status.READY) ? Status.READY : changed;
        return new Pod(
                key,
                uidHash,
                labels,
                owner,
                isStatic,
                createdSecond,
                UNKNOWN,
                UNKNOWN,
                deletedAt,
                nodeName,
                resources,
                constraints,
                packedLifecycle,
                running);
    }

    public Pod deletedAt(Instant deadline) {
        return new Pod(
                key,
                uidHash,
                labels,
                owner,
                isStatic,
                createdSecond,
                startedSecond,
                readyChangedSecond,
                deadline,
                nodeName,
                resources,
                constraints,
                packedLifecycle,
                status);
    }

    /** True for static and DaemonSet pods, which are not recreated on another node. */
    public boolean isTiedToItsNode() {
        return isStatic || DaemonSet.keyOf(this).isPresent();
    }

    public Pod withSpec(PodResources newResources, Constraints newConstraints) {
        return new Pod(
                key,
                uidHash,
                labels,
                owner,
                isStatic,
                createdSecond,
                startedSecond,
                readyChangedSecond,
                deletedAt,
                nodeName,
                newResources,
                newConstraints,
                packedLifecycle,
                status);
    }
}
