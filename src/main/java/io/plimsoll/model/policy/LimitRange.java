package io.plimsoll.model.policy;

import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.quantity.ResourceList;
import java.util.List;

/**
 * A namespace's defaults for containers, and its minimums and maximums for containers, pods and PersistentVolumeClaims.
 */
public record LimitRange(String name, ResourceList defaultRequests, ResourceList defaultLimits, List<Bounds> bounds)
        implements Catalog.Entry {
    /** The subject is {@code Container}, {@code Pod} or {@code PersistentVolumeClaim}. */
    public record Bounds(String subject, ResourceList min, ResourceList max, ResourceList maxRatio) {
        public boolean isEmpty() {
            return min.isEmpty() && max.isEmpty() && maxRatio.isEmpty();
        }
    }
}
