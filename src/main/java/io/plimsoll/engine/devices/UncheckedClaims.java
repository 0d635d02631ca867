package io.plimsoll.engine.devices;

import io.plimsoll.model.device.DeviceClaim;
import io.plimsoll.model.device.ResourceClaim;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What the allocations of one request met and could not evaluate. Claims with the same spec share their entries. */
final class UncheckedClaims {
    private final Map<DeviceClaim, Set<String>> bySpec = new HashMap<>();

    void add(ResourceClaim claim, String what) {
        bySpec.computeIfAbsent(claim.devices(), first -> new HashSet<>()).add(what);
    }

    Set<String> of(ResourceClaim claim) {
        return bySpec.getOrDefault(claim.devices(), Set.of());
    }
}
