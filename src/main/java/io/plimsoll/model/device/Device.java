package io.plimsoll.model.device;

import io.plimsoll.model.quantity.Quantity;
import java.util.Map;
import java.util.Set;

/**
 * One device of a ResourceSlice.
 *
 * @param attributes by domain and then by name; each is a Long, a Boolean, a String or a {@link Semver}
 * @param capacity by domain and then by name
 */
public record Device(
        DeviceId id,
        Map<String, Map<String, Object>> attributes,
        Map<String, Map<String, Quantity>> capacity,
        NodeReach reach,
        Set<UnevaluatedField> unevaluated) {

    /** Whether a claim on it keeps other claims from it. */
    public boolean isExclusive() {
        return !unevaluated.contains(UnevaluatedField.allowMultipleAllocations);
    }
}
