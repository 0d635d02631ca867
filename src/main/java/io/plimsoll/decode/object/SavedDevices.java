package io.plimsoll.decode.object;

import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.device.DeviceClass;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.device.ResourceClaimTemplate;
import io.plimsoll.model.device.ResourceSlice;

/** What a snapshot keeps of the kinds that {@link DeviceReader} reads. A driver's configuration may hold secrets. */
final class SavedDevices {
    private static final KeptFields ALTERNATIVE =
            KeptFields.of("name", "deviceClassName", "selectors", "allocationMode", "count", "adminAccess", "capacity");
    private static final KeptFields CLAIM = KeptFields.of("constraints")
            .with("requests", ALTERNATIVE.with("exactly", ALTERNATIVE).with("firstAvailable", ALTERNATIVE));

    private SavedDevices() {}

    static KeptFields addedTo(KeptFields common, Kind kind) {
        return switch (kind) {
            case DeviceClass -> common.and("spec.selectors", "spec.extendedResourceName");
            case ResourceSlice ->
                common.and(
                        "spec.driver",
                        "spec.pool",
                        "spec.nodeName",
                        "spec.nodeSelector",
                        "spec.allNodes",
                        "spec.devices");
            case ResourceClaim ->
                common.with("spec.devices", CLAIM)
                        .and("status.allocation.nodeSelector")
                        .with(
                                "status.allocation.devices.results",
                                KeptFields.of("driver", "pool", "device", "adminAccess"))
                        .with("status.reservedFor", KeptFields.of("resource", "name"));
            case ResourceClaimTemplate -> common.with("spec.spec.devices", CLAIM);
            default -> throw new IllegalArgumentException(kind + " is not about devices");
        };
    }
}
