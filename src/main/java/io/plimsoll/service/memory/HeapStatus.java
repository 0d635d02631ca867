package io.plimsoll.service.memory;

import org.jspecify.annotations.Nullable;

/**
 * How well the cache fits in the heap.
 *
 * @param usedBytes what was live after the last full garbage collection that no heavy request overlapped
 * @param headroomBytes how much more the old generation can hold. Below zero, every collection is a full one
 * @param recommendedLimit the container memory limit to set, as a quantity. Like the message, it is null while all is well
 */
public record HeapStatus(
        State state,
        long heapBytes,
        long usedBytes,
        long headroomBytes,
        @Nullable String recommendedLimit,
        @Nullable String message) {

    /** From best to worst. */
    public enum State {
        Ok,
        /** The largest requests may not fit. */
        Low,
        /** Placements, audits and simulations are refused. */
        Full,
        /** The cache does not fit. The replica is not ready, and a first list is paused. */
        Exceeded;

        public boolean isAtLeast(State other) {
            return compareTo(other) >= 0;
        }
    }
}
