package io.plimsoll.analysis.readiness;

import io.plimsoll.analysis.readiness.Signal.SignalStatus;
import io.plimsoll.model.Plural;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.pod.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Warns about a node on which no pod gets a sandbox, as when it has run out of IP addresses. It never fails the node,
 * because a pod's status looks the same when only one of its own volumes cannot be mounted.
 */
final class SandboxSignal {

    static final String NAME = "PodSandboxes";
    static final String PENDING = "SandboxesPending";
    private static final Duration TIME_TO_CREATE = Duration.ofMinutes(5);
    private static final Signal CREATED =
            Signal.pass(NAME, "SandboxesCreated", "Nothing shows that the node cannot create pod sandboxes.");

    private SandboxSignal() {}

    static Signal of(NodeState state, Instant now) {
        if (state.occupancy().awaitingSandbox() == 0) {
            return CREATED;
        }
        Instant lastSuccess = state.pods().stream()
                .filter(SandboxSignal::showsWorkingNetwork)
                .map(SandboxSignal::startOf)
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
        List<Pod> waiting = state.pods().stream()
                .filter(pod -> pod.awaitsSandbox()
                        && pod.deletedAt() == null
                        && startOf(pod).isAfter(lastSuccess))
                .toList();
        if (!pointsToTheNode(waiting)) {
            return CREATED;
        }
        Instant since = waiting.stream()
                .map(SandboxSignal::startOf)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        if (now.isBefore(since.plus(TIME_TO_CREATE))) {
            return Signal.pass(
                    NAME,
                    PENDING,
                    "Pods have been waiting for a sandbox for less than " + TIME_TO_CREATE.toMinutes() + " minutes.");
        }
        String message =
                "No pod has got a sandbox on this node since %s. Waiting: %s. The node may be out of IP addresses, or its network plugin may be failing. The pods' Events give the cause."
                        .formatted(
                                since,
                                Plural.listed(waiting.stream()
                                        .map(pod -> pod.key().toString())
                                        .toList()));
        return new Signal(NAME, SignalStatus.Warn, "NoSandboxes", message, since);
    }

    /** DaemonSet pods and static pods often use the host's network, and then need no address. */
    private static boolean showsWorkingNetwork(Pod pod) {
        return !pod.isTiedToItsNode()
                && (pod.status().phase() == Pod.Phase.Running || pod.status().phase() == Pod.Phase.Succeeded);
    }

    /** The pods of a single workload may all be waiting for the same missing volume. */
    private static boolean pointsToTheNode(List<Pod> waiting) {
        return waiting.stream().anyMatch(pod -> !pod.lifecycle().mountsVolumes())
                || waiting.stream()
                                .map(pod -> pod.owner() == null
                                        ? pod.key()
                                        : List.of(pod.key().namespace(), pod.owner()))
                                .distinct()
                                .count()
                        > 1;
    }

    private static Instant startOf(Pod pod) {
        return Stream.of(pod.startedAt(), pod.createdAt())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(Instant.MIN);
    }
}
