package io.plimsoll.analysis.simulation;

import io.plimsoll.engine.scheduler.PodSignature;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.autoscaling.ScaleUp;
import io.plimsoll.model.pod.Pod;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Remembers what a {@link Rescheduler} has tried in vain, so that it need not try it again for each replica. */
final class FailedAttempts {
    private final Set<PodSignature> unschedulable = new HashSet<>();
    private final Set<PodSignature> cannotPreempt = new HashSet<>();
    private final Map<PodSignature, ScaleUp> refusedByAutoscalers = new HashMap<>();
    private final Map<PodSignature, String> messages = new HashMap<>();
    private final Set<ObjectKey> hopeless = new HashSet<>();

    /** {@code isHopeless} if the pod fits nowhere until the nodes change. */
    void foundNoNode(Pod pod, boolean isHopeless) {
        unschedulable.add(PodSignature.of(pod));
        if (isHopeless) {
            hopeless.add(pod.key());
        }
    }

    boolean isHopeless(Pod pod) {
        return hopeless.contains(pod.key());
    }

    /** A pod with a nominated node may fit there, although others like it fit nowhere. */
    boolean wouldFindNoNode(Pod pod) {
        return !unschedulable.isEmpty()
                && unschedulable.contains(PodSignature.of(pod))
                && pod.status().nominatedNodeName() == null;
    }

    void foundNoVictims(Pod pod) {
        cannotPreempt.add(PodSignature.of(pod));
    }

    boolean wouldFindNoVictims(Pod pod) {
        return cannotPreempt.contains(PodSignature.of(pod));
    }

    void autoscalersRefused(Pod pod, ScaleUp refusal) {
        refusedByAutoscalers.put(PodSignature.of(pod), refusal);
    }

    @Nullable
    ScaleUp refusalByAutoscalers(Pod pod) {
        return refusedByAutoscalers.get(PodSignature.of(pod));
    }

    String schedulerMessage(Pod pod, Supplier<String> find) {
        return messages.computeIfAbsent(PodSignature.of(pod), first -> find.get());
    }

    void roomWasMade() {
        unschedulable.clear();
    }

    void nodesChanged() {
        hopeless.clear();
    }

    /** A pod that did not fit may fit once others have been placed, unless it is hopeless. */
    void beginRound() {
        unschedulable.clear();
        cannotPreempt.clear();
        refusedByAutoscalers.clear();
        messages.clear();
    }
}
