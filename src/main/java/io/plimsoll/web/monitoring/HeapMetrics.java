package io.plimsoll.web.monitoring;

import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.service.memory.HeapMonitor;
import io.plimsoll.service.memory.HeapStatus;
import jakarta.inject.Singleton;

/** How well the cache fits in the heap. The JVM's own metrics count garbage too. */
@Singleton
final class HeapMetrics {
    private final HeapMonitor heap;

    HeapMetrics(HeapMonitor heap) {
        this.heap = heap;
    }

    void addTo(GaugeValues gauges) {
        HeapStatus status = heap.status();
        gauges.metric("heap_max_bytes", "The size of the heap.").add((double) status.heapBytes());
        gauges.metric("heap_used_bytes", "Live heap after a full garbage collection, without heavy requests.")
                .add((double) status.usedBytes());
        gauges.metric("heap_headroom_bytes", "How much more the cache can grow before it does not fit.")
                .add((double) status.headroomBytes());
        GaugeValues.Metric states = gauges.metric("heap_state", "1 for the state that the heap is in.", "state");
        for (HeapStatus.State state : HeapStatus.State.values()) {
            states.count(status.state() == state, state.name());
        }
        GaugeValues.Metric limit = gauges.metric(
                "heap_recommended_limit_bytes", "The container memory limit to set, or 0 while the cache fits well.");
        limit.add(
                status.recommendedLimit() == null
                        ? 0
                        : Quantity.parse(status.recommendedLimit()).value().doubleValue());
    }
}
