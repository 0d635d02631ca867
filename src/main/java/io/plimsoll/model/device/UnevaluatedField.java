package io.plimsoll.model.device;

/** A field of a device or a request that affects allocation, and of which Plimsoll reads only the presence. */
public enum UnevaluatedField {
    taints,
    consumesCounters,
    allowMultipleAllocations,
    bindingConditions,
    /** An attribute whose value is a list. */
    listAttributes,
    capacity,
    distinctAttribute
}
