package io.plimsoll.placement;

import io.plimsoll.scheduling.Cycle;
import io.plimsoll.scheduling.NodeVerdict;
import io.plimsoll.scheduling.Preemption;
import io.plimsoll.scheduling.Rejection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a replica has no place. */
record Obstacle(
        String message,
        String smallestChange,
        @Nullable List<NodeVerdict> nearestMisses,
        @Nullable Preemption preemption) {
    static Obstacle ofAdmission(String refusal) {
        return new Obstacle(refusal, "Change the requests and limits, or what the namespace allows.", null, null);
    }

    static Obstacle in(Cycle cycle) {
        Rejection rejection = cycle.rejection();
        return new Obstacle(
                rejection.message(),
                rejection.smallestChange(),
                rejection.nearestMisses(),
                cycle.preemption(rejection).orElse(null));
    }
}
