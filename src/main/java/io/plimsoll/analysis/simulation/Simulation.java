package io.plimsoll.analysis.simulation;

import io.plimsoll.engine.kubelet.swap.ContainerSwap;
import io.plimsoll.engine.nodelifecycle.ZoneHealth;
import io.plimsoll.engine.workloads.Placements;
import io.plimsoll.model.autoscaling.ScaleUp;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of a simulation.
 *
 * @param survives the manifests fit, every drain ends, and every displaced pod that has a controller runs again
 * @param displaced how many pods lose their node: the replaced ones plus the stranded ones
 * @param pending how many replacement pods are created but fit on no node
 * @param nowPlaced the pods that are Pending now, and would fit after the changes
 * @param manifests where their pods go before any node is lost or drained; null if none were sent
 */
public record Simulation(
        boolean survives,
        Outcome outcome,
        Room room,
        int displaced,
        int pending,
        boolean allZonesDown,
        List<ZoneHealth> zones,
        List<Replaced> replaced,
        List<Stranded> stranded,
        List<DrainBlocker> blockers,
        List<Outage> outages,
        List<WorkloadImpact> workloads,
        List<BlockingBudget> blockingBudgets,
        List<NeededNodes> neededNodes,
        List<Placed> nowPlaced,
        List<Reconfigured> reconfigured,
        @Nullable Placements manifests,
        List<Step> timeline,
        List<String> unchecked,
        List<String> warnings) {

    /** The worst that happens. */
    public enum Outcome {
        ManifestsDoNotFit,
        DrainHangs,
        PodsLost,
        /** Everything comes back, but a workload has no ready replica meanwhile. */
        Outage,
        NoOutage;

        public static Outcome of(boolean hangs, boolean losesPods, boolean hasOutage) {
            if (hangs || losesPods) {
                return hangs ? DrainHangs : PodsLost;
            }
            return hasOutage ? Outage : NoOutage;
        }
    }

    /** Whether there is room for the replacements that are created. */
    public enum Room {
        FitsNow,
        NeedsNodes,
        FitsNoKnownNode,
        DoesNotFit
    }

    /** Why a pod loses its node. */
    public enum Cause {
        Lost,
        Drained,
        Rejected,
        Preempted,
        /** Another pod of its Job used up the last retry. */
        JobFailed
    }

    public enum Obstacle {
        NoRoom,
        NoController,
        StatefulSetWaits,
        ToleratesForEver,
        EvictionsHalted,
        BlockedByBudget,
        AdmissionRefused,
        QuotaRefused,
        JobFails,
        JobWaits,
        PredecessorNotReady,
        VolumeStillAttached,
        NodeUnreachable,
        HeldByFinalizer,
        KubeletRefuses;

        boolean followsEviction() {
            return this != ToleratesForEver && this != EvictionsHalted && this != BlockedByBudget;
        }

        /** No change to the nodes or to other pods removes it. */
        boolean isFinal() {
            return this == NoController || this == AdmissionRefused || this == JobFails;
        }
    }

    /** A workload that has no ready replica for a while, or for good. */
    public record Outage(String namespace, String owner, int replicas) {}

    public record Replaced(
            String namespace, String pod, @Nullable String owner, Cause cause, String from, String node) {}

    public record Stranded(
            String namespace,
            String pod,
            @Nullable String owner,
            Cause cause,
            String from,
            boolean evicted,
            Obstacle obstacle,
            String reason,
            String fix,
            @Nullable ScaleUp scaleUp) {}

    /** How many of a workload's replicas are ready now, at the worst moment, and at the end. */
    public record WorkloadImpact(
            String namespace, String owner, int replicas, int ready, int fewestReady, int readyAfterwards) {}

    public record BlockingBudget(String namespace, String name, int disruptionsAllowed, int blockedPods) {}

    public record NeededNodes(String like, int count, String pool, String instanceType, String zone) {}

    public record Placed(String namespace, String pod, String node) {}

    /**
     * One node under its new settings.
     *
     * @param swap the containers whose limit is, or was, other than zero
     * @param unfit the pods that its kubelet would reject after a restart
     */
    public record Reconfigured(
            String node,
            Map<String, BigDecimal> allocatableBefore,
            Map<String, BigDecimal> allocatable,
            List<ContainerSwap> swap,
            List<String> unfit) {}

    public record Step(long afterSeconds, String event) {}
}
