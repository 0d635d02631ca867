package io.plimsoll.model;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A pod, without anything that no rule reads.
 *
 * @param isStatic run from a file or URL on the node, or the API server's mirror of such a pod
 * @param deletedAt the end of its grace period, once it is terminating
 */
public record Pod(
        ObjectKey key,
        Map<String, String> labels,
        @Nullable Owner owner,
        boolean isStatic,
        @Nullable Instant createdAt,
        @Nullable Instant deletedAt,
        @Nullable String nodeName,
        Footprint footprint,
        Constraints constraints,
        Status status) {
    /** The pod's controller. */
    public record Owner(String kind, String name) {}

    public enum Phase {
        Pending,
        Running,
        Succeeded,
        Failed,
        Unknown
    }

    /**
     * The pod's state.
     *
     * @param readyChangedAt when it last became ready or unready
     * @param waitingReason why its first waiting container waits, such as {@code CrashLoopBackOff}
     */
    public record Status(
            Phase phase,
            boolean ready,
            @Nullable Instant readyChangedAt,
            @Nullable Instant startedAt,
            @Nullable String waitingReason,
            @Nullable String nominatedNodeName) {}

    /** A finished pod holds nothing on its node. A terminating one still does. */
    public boolean isFinished() {
        return status.phase() == Phase.Succeeded || status.phase() == Phase.Failed;
    }
}
