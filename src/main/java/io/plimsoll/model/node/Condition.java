package io.plimsoll.model.node;

import java.time.Instant;
import jdk.internal.ValueBased;
import org.jspecify.annotations.Nullable;

@ValueBased
public record Condition(
        String type,
        Status status,
        String reason,
        String message,
        @Nullable Instant lastHeartbeatTime,
        @Nullable Instant lastTransitionTime) {
    public static final String READY = "Ready";

    /** The condition in which Plimsoll publishes its verdict. */
    public static final String READINESS = "Readiness";

    public enum Status {
        True,
        False,
        Unknown
    }
}
