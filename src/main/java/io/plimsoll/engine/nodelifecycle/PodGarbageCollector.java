package io.plimsoll.engine.nodelifecycle;

import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which pods the controller manager force-deletes because no kubelet will ever confirm that they have stopped. */
public record PodGarbageCollector(Cluster cluster, Instant now) {

    /** The time between two of its passes. */
    public static final Duration PERIOD = Duration.ofSeconds(20);

    /** How long it waits for a missing Node to come back. */
    public static final Duration QUARANTINE = Duration.ofSeconds(40);

    /** One pass notices that the Node is missing, and the first pass after the quarantine deletes its pods. */
    public static final Duration LONGEST_AFTER_NODE_DELETION = QUARANTINE.plus(PERIOD.multipliedBy(2));

    /** A cluster without any Node is a snapshot that left them out, and gives none. */
    public Stream<ForceDeletion> deletions() {
        if (cluster.nodes().isEmpty()) {
            return Stream.empty();
        }
        return cluster.occupiedNodeNames().stream()
                .filter(name -> Optional.ofNullable(cluster.nodes().get(name))
                        .map(Node::isOutOfService)
                        .orElse(true))
                .flatMap(name -> cluster.occupancyOf(name).pods().values().stream())
                .flatMap(pod -> deletionOf(pod).stream());
    }

    /** Nothing records when a Node was deleted, so the times span all that is possible. */
    public Optional<ForceDeletion> deletionOf(Pod pod) {
        if (pod.nodeName() == null || isOnlyHeldByFinalizers(pod)) {
            return Optional.empty();
        }
        Node node = cluster.nodes().get(pod.nodeName());
        if (node == null) {
            return Optional.of(deletion(
                    pod,
                    LONGEST_AFTER_NODE_DELETION,
                    "The Node %s does not exist. The pod garbage collector force-deletes its pods %d to %d s after a Node's deletion, whatever they tolerate."
                            .formatted(
                                    pod.nodeName(), QUARANTINE.toSeconds(), LONGEST_AFTER_NODE_DELETION.toSeconds())));
        }
        return pod.deletedAt() != null && node.isOutOfService()
                ? Optional.of(deletion(
                        pod,
                        PERIOD,
                        "The pod is terminating on a node that is out of service, so the pod garbage collector force-deletes it within %d s."
                                .formatted(PERIOD.toSeconds())))
                : Optional.empty();
    }

    private ForceDeletion deletion(Pod pod, Duration within, String reason) {
        List<String> finalizers = pod.status().report().finalizers();
        return new ForceDeletion(
                pod,
                now,
                now.plus(within),
                finalizers.isEmpty()
                        ? reason
                        : reason + " It then stays until the finalizer " + String.join(" and ", finalizers)
                                + " is removed.");
    }

    /** The collector marks a pod as Failed when it deletes it, and can do no more after that. */
    private static boolean isOnlyHeldByFinalizers(Pod pod) {
        return pod.isFinished()
                && pod.deletedAt() != null
                && !pod.status().report().finalizers().isEmpty();
    }
}
