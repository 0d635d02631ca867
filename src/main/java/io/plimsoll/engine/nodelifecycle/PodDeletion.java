package io.plimsoll.engine.nodelifecycle;

import io.plimsoll.model.pod.Pod;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When the controller manager will delete a pod. The times are null if it is not going to. */
public sealed interface PodDeletion permits Eviction, ForceDeletion {

    Pod pod();

    EvictionState state();

    @Nullable
    Instant notBefore();

    @Nullable
    Instant expectedBy();

    String reason();
}
