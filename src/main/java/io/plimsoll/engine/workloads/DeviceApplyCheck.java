package io.plimsoll.engine.workloads;

import io.plimsoll.engine.admission.Quotas;
import io.plimsoll.model.Note;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Update;
import io.plimsoll.model.device.DeviceClaim;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.device.ResourceClaimTemplate;
import io.plimsoll.model.workload.Manifest;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds the ResourceClaims and ResourceClaimTemplates of a release that the cluster's state makes the API server refuse. */
final class DeviceApplyCheck {
    private static final String ADMIN_LABEL = "resource.kubernetes.io/admin-access";

    private final Cluster before;
    private final Cluster applied;
    private final Quotas quotas;
    private final boolean knowsNamespaces;

    private DeviceApplyCheck(Placer placer, List<Manifest> manifests) {
        before = placer.cluster();
        applied = PlacementState.withObjects(before, manifests);
        quotas = new Quotas(applied);
        knowsNamespaces = !placer.unknownKinds().contains(Kind.Namespace);
    }

    static List<Note> refusals(Placer placer, List<Manifest> manifests) {
        List<Manifest> claiming = manifests.stream()
                .filter(manifest -> manifest.is(Kind.ResourceClaim) || manifest.is(Kind.ResourceClaimTemplate))
                .toList();
        if (claiming.isEmpty()) {
            return List.of();
        }
        DeviceApplyCheck check = new DeviceApplyCheck(placer, manifests);
        return claiming.stream()
                .flatMap(manifest -> check.refusalOf(manifest).stream())
                .toList();
    }

    private Optional<Note> refusalOf(Manifest manifest) {
        Update update = Objects.requireNonNull(manifest.update());
        DeviceClaim wanted =
                specIn(update.applyTo(Cluster.EMPTY, Instant.EPOCH), update).orElseThrow();
        Optional<DeviceClaim> stored = specIn(before, update);
        if (stored.isPresent()) {
            return stored.get().equals(wanted) || manifest.delivery().alwaysCreated()
                    ? Optional.empty()
                    : Optional.of(manifest.places()
                            .note(
                                    "spec",
                                    "cannot be changed. Give the " + manifest.kind()
                                            + " a new name, or delete it first"));
        }
        String namespace = update.key().namespace();
        if (knowsNamespaces
                && wanted.alternatives().anyMatch(DeviceClaim.Alternative::adminAccess)
                && !"true".equals(applied.namespace(namespace).labels().get(ADMIN_LABEL))) {
            return Optional.of(manifest.places()
                    .note(
                            "spec",
                            "asks for adminAccess, which needs the label " + ADMIN_LABEL + "=true on the namespace "
                                    + namespace));
        }
        return manifest.resourceClaim()
                .flatMap(this::charge)
                .map(excess -> manifest.places()
                        .note("cannot be created: " + excess + ". Raise the quota, or ask for fewer devices"));
    }

    private Optional<String> charge(ResourceClaim claim) {
        Optional<String> refusal = quotas.refusal(claim);
        if (refusal.isEmpty()) {
            quotas.charge(claim);
        }
        return refusal;
    }

    private static Optional<DeviceClaim> specIn(Cluster cluster, Update object) {
        return object.kind() == Kind.ResourceClaim
                ? ResourceClaim.find(object.key(), cluster.catalog()).map(ResourceClaim::devices)
                : ResourceClaimTemplate.find(object.key(), cluster.catalog()).map(ResourceClaimTemplate::devices);
    }
}
