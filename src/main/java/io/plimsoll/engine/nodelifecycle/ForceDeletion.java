package io.plimsoll.engine.nodelifecycle;

import io.plimsoll.model.pod.Pod;
import java.time.Instant;

/** A pod that the pod garbage collector will delete without waiting for a kubelet. */
public record ForceDeletion(Pod pod, Instant notBefore, Instant expectedBy, String reason) implements PodDeletion {

    @Override
    public EvictionState state() {
        return EvictionState.Scheduled;
    }
}
