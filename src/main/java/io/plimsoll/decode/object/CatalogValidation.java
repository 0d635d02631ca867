package io.plimsoll.decode.object;

import io.plimsoll.decode.document.Field;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.device.DeviceClass;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.device.ResourceClaimTemplate;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.policy.PriorityClass;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import io.plimsoll.model.storage.StorageClass;

/** The API server's rules for the PriorityClasses, PersistentVolumeClaims and similar objects in manifests. */
final class CatalogValidation {
    private static final int HIGHEST_OWN_PRIORITY = 1_000_000_000;

    private CatalogValidation() {}

    static void check(Kind kind, String name, Field object) {
        switch (kind) {
            case PersistentVolumeClaim -> checkClaim(object);
            case DeviceClass -> DeviceValidation.checkSelectors(object.get("spec"));
            case ResourceClaim -> DeviceValidation.checkClaim(object.get("spec"));
            case ResourceClaimTemplate ->
                DeviceValidation.checkClaim(object.get("spec").get("spec"));
            case StorageClass -> object.get("volumeBindingMode").choice("Immediate", "WaitForFirstConsumer");
            case PriorityClass ->
                object.get("value")
                        .refuseUnless(
                                object.get("value").integerOr(0) <= HIGHEST_OWN_PRIORITY
                                        || Constraints.Priority.builtIn(name).isPresent(),
                                "must be at most " + HIGHEST_OWN_PRIORITY);
            default -> {}
        }
    }

    /** The object is a PersistentVolumeClaim, or a template for one. */
    static void checkClaim(Field object) {
        Field spec = object.get("spec").required();
        Field size = spec.get("resources").get("requests").get("storage");
        size.refuseUnless(size.quantity().signum() > 0, "must be above zero");
        if (spec.get("accessModes").elements().isEmpty()) {
            throw spec.get("accessModes").refused("must list at least one mode");
        }
        spec.get("accessModes")
                .elements()
                .forEach(mode -> mode.choice("ReadWriteOnce", "ReadWriteOncePod", "ReadWriteMany", "ReadOnlyMany"));
        spec.get("volumeMode").choice("Filesystem", "Block");
    }
}
