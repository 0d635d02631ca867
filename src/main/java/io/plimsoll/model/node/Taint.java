package io.plimsoll.model.node;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

public record Taint(
        String key, String value, Effect effect, @Nullable Instant timeAdded) {
    /** The prefix of the taints that Kubernetes sets from a node's state. */
    public static final String BUILT_IN = "node.kubernetes.io/";

    /** The taint that evicts the pods of a node whose kubelet has stopped sending heartbeats. */
    public static final Taint UNREACHABLE = new Taint(BUILT_IN + "unreachable", "", Effect.NoExecute, null);

    /** An administrator sets it, with any effect, to say that the node's machine is powered off. */
    public static final String OUT_OF_SERVICE = BUILT_IN + "out-of-service";

    /** A node registers with it, and the cloud controller removes it. */
    public static final String CLOUD_UNINITIALIZED = "node.cloudprovider.kubernetes.io/uninitialized";

    /** The cloud controller sets it on a node that is not ready, if the cloud says that its machine is stopped. */
    public static final String CLOUD_SHUTDOWN = "node.cloudprovider.kubernetes.io/shutdown";

    public enum Effect {
        NoSchedule,
        PreferNoSchedule,
        NoExecute
    }

    /** A node has at most one taint with the same key and effect. */
    public String id() {
        return key + ":" + effect;
    }

    /** As {@code kubectl taint} writes it. */
    @Override
    public String toString() {
        return key + (value.isEmpty() ? "" : "=" + value) + ":" + effect;
    }
}
