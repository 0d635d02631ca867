package io.plimsoll.analysis.readiness;

import static java.util.stream.Collectors.joining;

import io.plimsoll.analysis.readiness.Signal.SignalStatus;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Signals from taints that mean "still starting" or "being removed". Other taints say nothing about health. */
public final class TaintSignals {
    private static final String STARTUP = "StartupTaints";
    private static final String SCHEDULING = "Scheduling";

    /** A key that ends in a slash matches every key with that prefix. */
    private static final List<String> STARTING = List.of(
            "node.cilium.io/agent-not-ready",
            "ebs.csi.aws.com/agent-not-ready",
            "efs.csi.aws.com/agent-not-ready",
            "cni.istio.io/not-ready",
            "karpenter.sh/unregistered",
            Taint.CLOUD_UNINITIALIZED,
            "readiness.k8s.io/",
            "startup-taint.cluster-autoscaler.kubernetes.io/");

    private static final List<String> LEAVING = List.of(
            "ToBeDeletedByClusterAutoscaler",
            "karpenter.sh/disrupted",
            "aws-node-termination-handler/",
            "cloud.google.com/impending-node-termination",
            Taint.OUT_OF_SERVICE);
    private static final List<String> CORDONED = List.of("node.kubernetes.io/unschedulable");

    private TaintSignals() {}

    static boolean isStarting(Taint taint) {
        return hasKeyIn(taint, STARTING);
    }

    /** Whether the taint keeps pods off permanently, and not just while the node starts, fails or is removed. */
    static boolean isPermanent(Taint taint) {
        return taint.effect() != Taint.Effect.PreferNoSchedule
                && !taint.key().startsWith(Taint.BUILT_IN)
                && !taint.key().equals(Taint.CLOUD_SHUTDOWN)
                && !isStarting(taint)
                && !hasKeyIn(taint, LEAVING);
    }

    /** Like {@link #isPermanent}, but false for Plimsoll's own taint, which lasts only while the node is not ready. */
    public static boolean isPermanentAndNotOwn(Taint taint, String ownKey) {
        return isPermanent(taint) && !taint.key().equals(ownKey);
    }

    /** Set while a node is starting, leaving or unwell. */
    public static boolean isTemporary(Taint taint) {
        return taint.effect() != Taint.Effect.PreferNoSchedule && !isPermanent(taint);
    }

    static Signal startup(List<Taint> all) {
        List<Taint> taints = matching(all, STARTING);
        if (taints.isEmpty()) {
            return Signal.pass(STARTUP, "NoStartupTaint", "The node has no startup taint.");
        }
        String message = "A startup taint is still set: " + list(taints) + ".";
        return new Signal(STARTUP, SignalStatus.Fail, "StillStarting", message, earliest(taints));
    }

    static Signal scheduling(Node node, List<Taint> all) {
        List<Taint> leaving = matching(all, LEAVING);
        if (!leaving.isEmpty()) {
            return unschedulable(
                    "Leaving", "A taint marks the node for removal: " + list(leaving) + ".", earliest(leaving));
        }
        if (node.deletedAt() != null) {
            return unschedulable("Leaving", "The Node is being deleted.", node.deletedAt());
        }
        List<Taint> cordon = matching(all, CORDONED);
        if (node.cordoned() || !cordon.isEmpty()) {
            return unschedulable("Cordoned", "The node is cordoned.", earliest(cordon));
        }
        return Signal.pass(SCHEDULING, "Open", "The node is not cordoned, and is not being removed.");
    }

    private static Signal unschedulable(String reason, String message, @Nullable Instant since) {
        return new Signal(SCHEDULING, SignalStatus.Warn, reason, message, since);
    }

    private static List<Taint> matching(List<Taint> taints, List<String> keys) {
        return taints.isEmpty()
                ? taints
                : taints.stream().filter(taint -> hasKeyIn(taint, keys)).toList();
    }

    private static boolean hasKeyIn(Taint taint, List<String> keys) {
        return keys.stream()
                .anyMatch(key -> key.endsWith("/")
                        ? taint.key().startsWith(key)
                        : taint.key().equals(key));
    }

    private static String list(List<Taint> taints) {
        return taints.stream().map(Taint::toString).collect(joining(", "));
    }

    private static @Nullable Instant earliest(List<Taint> taints) {
        return taints.stream()
                .map(Taint::timeAdded)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
    }
}
