package io.plimsoll.analysis.audit;

import io.plimsoll.engine.admission.Admission;
import io.plimsoll.engine.kubelet.shutdown.ShutdownPeriods;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.model.ObjectReference;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.node.KubeletSettings;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.Pod;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds pods that get less than their grace period in a graceful node shutdown. A workload is reported if it has asked
 * for time to stop. Pods that only have the default are reported with their node, since that would be nearly all.
 */
final class ShutdownChecks {

    private static final String MORE_TIME = "shutdownGracePeriod and shutdownGracePeriodCriticalPods, or"
            + " shutdownGracePeriodByPodPriority, as far as the provider lets the machine run";

    private record Allowance(String node, long seconds) {}

    private final Placer placer;
    private final Cluster cluster;
    private final EligibleNodes nodes;
    private final Map<String, Optional<ShutdownPeriods>> periodsByNode = new HashMap<>();

    /** {@code cluster} has the PriorityClasses of the manifests too. */
    ShutdownChecks(Placer placer, Cluster cluster, EligibleNodes nodes) {
        this.placer = placer;
        this.cluster = cluster;
        this.nodes = nodes;
    }

    static Optional<Violation> ofNode(NodeState state, KubeletSettings settings) {
        return ShutdownPeriods.of(settings.shutdown())
                .flatMap(periods -> state.occupancy()
                        .unfinished()
                        .filter(pod -> !asksForTime(pod))
                        .map(pod -> periods.secondsFor(pod.priority()))
                        .filter(seconds -> seconds < Lifecycle.DEFAULT_GRACE_SECONDS)
                        .min(Comparator.naturalOrder()))
                .map(seconds -> new Violation(
                        FindingCode.ShutdownCutsDefaultGracePeriod,
                        "When the node shuts down, some pods with the default grace period of %d s get only %d s to stop."
                                .formatted(Lifecycle.DEFAULT_GRACE_SECONDS, seconds),
                        "The node's gracefulShutdown lists them. If they need longer, raise " + MORE_TIME + "."));
    }

    /** Goes by the nodes that the workload runs on, or for a manifest by those that it could run on. */
    Optional<Violation> ofWorkload(AuditedWorkload workload) {
        Pod pod = workload.pod();
        if (!asksForTime(pod)) {
            return Optional.empty();
        }
        long grace = pod.lifecycle().graceSeconds();
        int priority = priorityOf(workload);
        List<String> boundTo = workload.nodeNames();
        Stream<Node> candidates =
                boundTo == null ? nodes.eligibleFor(pod.constraints()).stream() : nodes.named(boundTo);
        return candidates
                .flatMap(node ->
                        periodsOf(node)
                                .map(periods -> new Allowance(node.name(), periods.secondsFor(priority)))
                                .stream())
                .filter(allowance -> allowance.seconds() < grace)
                .min(Comparator.comparingLong(Allowance::seconds).thenComparing(Allowance::node))
                .map(least -> new Violation(
                        FindingCode.ShutdownCutsGracePeriod,
                        "The pod's terminationGracePeriodSeconds is %d, but if the node %s shuts down, its kubelet kills the pod after %d s."
                                .formatted(grace, least.node(), least.seconds()),
                        "Make the pod stop within " + least.seconds() + " s, or raise the kubelet's " + MORE_TIME
                                + ". A drain before the shutdown gives the pod its whole grace period.",
                        List.of(ObjectReference.toNode(least.node()))));
    }

    private static boolean asksForTime(Pod pod) {
        return pod.lifecycle().graceSeconds() != Lifecycle.DEFAULT_GRACE_SECONDS
                || pod.lifecycle().containers().stream().anyMatch(container -> container.preStop() != null);
    }

    private int priorityOf(AuditedWorkload workload) {
        Constraints.Priority written = workload.pod().constraints().priority();
        return workload.isManifest()
                ? new Admission(cluster, kind -> true)
                        .priorityClass(written.className())
                        .orElse(written)
                        .value()
                : written.value();
    }

    private Optional<ShutdownPeriods> periodsOf(Node node) {
        return periodsByNode.computeIfAbsent(
                node.name(),
                first -> Optional.ofNullable(placer.kubelets()
                                .settingsOf(cluster.stateOf(node))
                                .settings())
                        .flatMap(settings -> ShutdownPeriods.of(settings.shutdown())));
    }
}
