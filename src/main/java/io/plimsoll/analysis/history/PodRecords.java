package io.plimsoll.analysis.history;

import io.plimsoll.analysis.history.HistoryRecord.RecordSource;
import io.plimsoll.analysis.history.HistoryRecord.Subject;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Plural;
import io.plimsoll.model.Sentence;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodReport;
import io.plimsoll.model.quantity.ResourceNames;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The records that a Pod gives: by how it changed, or by the times in it. */
public final class PodRecords {
    static final String BY_TAINT = "DeletionByTaintManager";
    static final String BY_SCHEDULER = "PreemptionByScheduler";
    static final String FOR_CRITICAL_POD = "Preempting";

    private static final String OOM_KILLED = "OOMKilled";

    /** A kubelet reports within seconds, unless it is cut off or its clock is wrong. */
    private static final Duration USUAL_DELAY = Duration.ofMinutes(1);

    private PodRecords() {}

    /**
     * This runs for every change of every pod, so it builds nothing for a healthy one.
     *
     * @param isLive false while a broken watch catches up. The times in the pod are then better than {@code now}
     */
    public static List<HistoryRecord> ofChange(
            @Nullable Pod before, @Nullable Pod after, Cluster cluster, Instant now, boolean isLive) {
        Pod same = before != null && after != null && before.uidHash() == after.uidHash() ? before : null;
        List<HistoryRecord> records = new ArrayList<>();
        if (after != null) {
            added(
                    same,
                    after,
                    cluster,
                    RecordSource.Watch,
                    time -> isLive || time == null || time.isAfter(now) ? now : time,
                    records::add);
        }
        boolean isDeleted = same == null || (after != null && after.deletedAt() != null && !isDisrupted(after));
        if (before != null && isDeleted && before.deletedAt() == null && !before.isFinished() && !isDisrupted(before)) {
            deletion(before, cluster, now).ifPresent(records::add);
        }
        return records;
    }

    static void ofStatus(Pod pod, Cluster cluster, Consumer<HistoryRecord> records) {
        added(null, pod, cluster, RecordSource.Status, time -> time, records);
    }

    /** A pod is evicted, preempted or deleted only once. Null if its UID is unknown. */
    static @Nullable String disruptionId(ObjectKey pod, int uidHash) {
        return uidHash == 0
                ? null
                : Integer.toHexString(pod.toString().hashCode()) + "-" + Integer.toHexString(uidHash);
    }

    static RecordKind kindOf(String reason) {
        return reason.equals(BY_SCHEDULER) || reason.equals(FOR_CRITICAL_POD)
                ? RecordKind.PodPreempted
                : RecordKind.PodEvicted;
    }

    private interface Timing {
        /** Null if the time is unknown, and there is to be no record. */
        @Nullable
        Instant of(@Nullable Instant reported);
    }

    private static void added(
            @Nullable Pod before,
            Pod pod,
            Cluster cluster,
            RecordSource source,
            Timing timing,
            Consumer<HistoryRecord> records) {
        for (PodReport.ContainerStatus container : pod.status().report().containers()) {
            PodReport.Exit exit = container.lastExit();
            if (exit != null && exit.reason().equals(OOM_KILLED) && !exit.equals(lastExit(before, container.name()))) {
                Instant time = timing.of(exit.finishedAt());
                if (time != null) {
                    records.accept(oomKill(pod, container.name(), exit.finishedAt(), cluster, time, source));
                }
            }
        }
        if (isDisrupted(pod) && (before == null || !isDisrupted(before))) {
            PodReport.Disruption condition = pod.status().report().disruption();
            Instant time = timing.of(condition != null ? condition.since() : pod.readyChangedAt());
            if (time != null) {
                records.accept(disruption(pod, cluster, time, source));
            }
        }
    }

    private static PodReport.@Nullable Exit lastExit(@Nullable Pod pod, String container) {
        return pod == null
                ? null
                : pod.status()
                        .report()
                        .container(container)
                        .map(PodReport.ContainerStatus::lastExit)
                        .orElse(null);
    }

    private static boolean isDisrupted(Pod pod) {
        PodReport report = pod.status().report();
        return report.disruption() != null || PodReport.KUBELET_EVICTION_REASONS.contains(report.reason());
    }

    private static HistoryRecord oomKill(
            Pod pod, String container, @Nullable Instant reported, Cluster cluster, Instant time, RecordSource source) {
        String limit = pod.resources().containers().stream()
                .filter(each -> each.name().equals(container))
                .map(each -> each.memoryInForce().limit())
                .filter(memory -> memory.value().signum() > 0)
                .map(memory -> "Its memory limit is " + ResourceNames.describe(ResourceNames.MEMORY, memory) + ".")
                .findFirst()
                .orElse("It has no memory limit of its own.");
        String late = reported != null && Duration.between(reported, time).abs().compareTo(USUAL_DELAY) > 0
                ? " The kubelet gives the time as " + reported + "."
                : "";
        String id = reported == null
                ? null
                : Integer.toHexString((pod.key() + "/" + container).hashCode()) + "-"
                        + Integer.toHexString(pod.uidHash()) + "-" + reported.getEpochSecond();
        return HistoryRecord.of(
                        time,
                        RecordKind.OOMKilled,
                        OOM_KILLED,
                        Subject.ofPod(pod, cluster).withContainer(container),
                        "The container " + container + " was killed for lack of memory. " + limit + late,
                        source)
                .withId(id);
    }

    /** The kubelet's own reason says more than the TerminationByKubelet in its condition. */
    private static HistoryRecord disruption(Pod pod, Cluster cluster, Instant time, RecordSource source) {
        PodReport report = pod.status().report();
        PodReport.Disruption condition = report.disruption();
        boolean byKubelet = condition == null || PodReport.KUBELET_EVICTION_REASONS.contains(report.reason());
        String reason = condition == null || byKubelet ? report.reason() : condition.reason();
        String said = condition == null || byKubelet ? report.message() : condition.message();
        String message = switch (reason) {
            case BY_TAINT -> byTaint(source == RecordSource.Watch ? nodeOf(pod, cluster) : null);
            case "EvictionByEvictionAPI" -> "Evicted through the Eviction API, as by a drain or an autoscaler.";
            case "DeletionByPodGC" -> "Deleted by the pod garbage collector, because its Node no longer exists.";
            default -> explained(reason, said);
        };
        return HistoryRecord.of(time, kindOf(reason), reason, Subject.ofPod(pod, cluster), message, source)
                .withId(disruptionId(pod.key(), pod.uidHash()));
    }

    static String explained(String reason, String said) {
        String what = reason.equals(BY_SCHEDULER)
                ? "Preempted by the scheduler"
                : PodReport.KUBELET_EVICTION_REASONS.contains(reason) || reason.equals("TerminationByKubelet")
                        ? "Stopped by the kubelet"
                        : "Marked for disruption";
        return Sentence.ended(said.isBlank() ? what : what + ": " + said.strip());
    }

    /** Without the node as it was at the time, the taint is unknown. */
    static String byTaint(@Nullable Node node) {
        List<String> taints = node == null
                ? List.of()
                : node.taints().stream()
                        .filter(taint -> taint.effect() == Taint.Effect.NoExecute)
                        .map(Taint::toString)
                        .toList();
        return taints.isEmpty()
                ? "Evicted because of a NoExecute taint on its node."
                : "Evicted because its node is tainted with " + Plural.listed(taints) + ".";
    }

    /** On a healthy node a deletion is routine, and is not recorded. */
    private static Optional<HistoryRecord> deletion(Pod pod, Cluster cluster, Instant now) {
        Node node = nodeOf(pod, cluster);
        boolean isDown = node == null || node.readyIs(Condition.Status.Unknown) || node.readyIs(Condition.Status.False);
        if (pod.nodeName() == null || !isDown) {
            return Optional.empty();
        }
        return Optional.of(HistoryRecord.of(
                        now,
                        RecordKind.PodDeleted,
                        node == null ? "NodeDeleted" : "NodeNotReady",
                        Subject.ofPod(pod, cluster),
                        node == null ? "Deleted after its Node was." : "Deleted while its node was not ready.",
                        RecordSource.Watch)
                .withId(disruptionId(pod.key(), pod.uidHash())));
    }

    private static @Nullable Node nodeOf(Pod pod, Cluster cluster) {
        return pod.nodeName() == null ? null : cluster.nodes().get(pod.nodeName());
    }
}
