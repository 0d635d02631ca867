package io.plimsoll.model;

import io.plimsoll.quantity.ResourceList;
import java.util.List;

/** A namespace's defaults for containers, and its bounds for containers and pods. */
public record LimitRange(String name, ResourceList defaultRequests, ResourceList defaultLimits, List<Bounds> bounds)
        implements Catalog.Entry {
    /** For each container, or else for a pod's total. */
    public record Bounds(boolean perContainer, ResourceList min, ResourceList max, ResourceList maxRatio) {}
}
