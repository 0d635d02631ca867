package io.plimsoll.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

public record Taint(
        String key, String value, Effect effect, @Nullable Instant timeAdded) {
    public enum Effect {
        NoSchedule,
        PreferNoSchedule,
        NoExecute
    }

    /** As {@code kubectl taint} writes it. */
    @Override
    public String toString() {
        return key + (value.isEmpty() ? "" : "=" + value) + ":" + effect;
    }
}
