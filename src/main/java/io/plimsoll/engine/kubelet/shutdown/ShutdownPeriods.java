package io.plimsoll.engine.kubelet.shutdown;

import io.plimsoll.model.node.KubeletSettings;
import io.plimsoll.model.pod.Constraints;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How long a kubelet waits for each group of pods when its machine shuts down.
 *
 * @param secondsByPriority by the lowest priority of each group; never empty
 */
public record ShutdownPeriods(NavigableMap<Integer, Long> secondsByPriority) {

    /** Empty if graceful shutdown is off. The kubelet drops fractions of a second. */
    public static Optional<ShutdownPeriods> of(KubeletSettings.Shutdown settings) {
        if (!settings.secondsByPriority().isEmpty()) {
            return Optional.of(new ShutdownPeriods(new TreeMap<>(settings.secondsByPriority())));
        }
        if (settings.gracePeriod().isZero() || settings.criticalPods().compareTo(settings.gracePeriod()) > 0) {
            return Optional.empty();
        }
        return Optional.of(new ShutdownPeriods(new TreeMap<>(Map.of(
                0,
                settings.gracePeriod().minus(settings.criticalPods()).toSeconds(),
                Constraints.Priority.CLUSTER_CRITICAL,
                settings.criticalPods().toSeconds()))));
    }

    /** The highest group that is not above the priority, or else the lowest group. */
    public int groupOf(int priority) {
        return Objects.requireNonNullElse(secondsByPriority.floorKey(priority), secondsByPriority.firstKey());
    }

    public long secondsFor(int priority) {
        return Objects.requireNonNull(secondsByPriority.get(groupOf(priority)));
    }
}
