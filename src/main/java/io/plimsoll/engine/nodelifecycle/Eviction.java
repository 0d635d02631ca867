package io.plimsoll.engine.nodelifecycle;

import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The forecast for one pod. The times are null if the pod is not going to be evicted.
 *
 * @param circumstances an explanation that applies to the pod's whole node or zone
 */
public record Eviction(
        Pod pod,
        Node node,
        EvictionState state,
        TolerationWindow window,
        @Nullable Instant notBefore,
        @Nullable Instant expectedBy,
        String circumstances)
        implements PodDeletion {

    /** Built on demand, because a zone outage produces tens of thousands of forecasts. */
    @Override
    public String reason() {
        Constraints.Toleration toleration = window.toleration();
        String tolerance = toleration == null
                ? "The pod does not tolerate the taint " + window.taint() + "."
                : "The pod tolerates the taint %s %s."
                        .formatted(
                                window.taint(),
                                window.length()
                                        .map(length -> "for " + length.toSeconds() + " s")
                                        .orElse("with no time limit"));
        String explained = (tolerance + " " + circumstances).strip();
        return expectedBy != null && node.isOutOfService()
                ? explained + " The node is out of service, so the evicted pod is force-deleted within "
                        + PodGarbageCollector.PERIOD.toSeconds() + " s, which frees its volumes."
                : explained;
    }
}
