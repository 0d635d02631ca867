package io.plimsoll.model.workload;

import io.plimsoll.model.Location;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Update;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One object of a request's manifests, whatever its kind.
 *
 * @param resource the kind's name in URLs, such as {@code deployments}
 * @param key its namespace is empty if the kind is known to have none
 * @param update the object as the model holds it; null unless a placement uses it
 * @param json the whole object; null unless it was asked for, and if the cluster does not serve its kind
 */
public record Manifest(
        String apiVersion,
        String kind,
        String resource,
        ObjectKey key,
        Places places,
        Delivery delivery,
        AppliedSpec spec,
        @Nullable Update update,
        @Nullable String json) {

    /**
     * How the object gets into the cluster.
     *
     * @param alwaysCreated each deploy creates it anew, as it does a hook or an object with {@code generateName}
     * @param byHelm it was rendered from a chart
     */
    public record Delivery(Hook hook, boolean alwaysCreated, boolean hasGeneratedName, boolean byHelm) {}

    public Manifest withUpdate(Update other) {
        return new Manifest(apiVersion, kind, resource, key, places, delivery, spec, other, json);
    }

    public Manifest withJson(String other) {
        return new Manifest(apiVersion, kind, resource, key, places, delivery, spec, update, other);
    }

    public Hook hook() {
        return delivery.hook();
    }

    public Location location() {
        return places.object().location();
    }

    /** Empty for a kind that Plimsoll does not watch, or watches in one namespace only. */
    public Optional<Kind> watchedKind() {
        return Kind.of(apiVersion, kind)
                .filter(watched -> watched.onlyNamespace().isEmpty());
    }

    /** Empty unless it is a PersistentVolumeClaim. */
    public Optional<PersistentVolumeClaim> claim() {
        return Optional.ofNullable(update)
                .filter(applied -> applied.kind() == Kind.PersistentVolumeClaim)
                .flatMap(applied ->
                        applied.applyTo(Cluster.EMPTY, Instant.EPOCH).catalog().claim(applied.key()));
    }

    /** Empty unless it is a ResourceClaim. The API server ignores a manifest's status, so it has no allocation. */
    public Optional<ResourceClaim> resourceClaim() {
        return Optional.ofNullable(update)
                .filter(applied -> applied.kind() == Kind.ResourceClaim)
                .flatMap(applied -> ResourceClaim.find(
                        applied.key(),
                        applied.applyTo(Cluster.EMPTY, Instant.EPOCH).catalog()))
                .map(ResourceClaim::deallocated);
    }

    /** Empty unless it is a Service. */
    public Optional<Service> service() {
        return Optional.ofNullable(update)
                .filter(applied -> applied.kind() == Kind.Service)
                .flatMap(applied -> applied.applyTo(Cluster.EMPTY, Instant.EPOCH)
                        .catalog()
                        .find(Kind.Service, applied.key(), Service.class));
    }

    public boolean is(Kind watched) {
        return kind.equals(watched.name()) && watchedKind().isPresent();
    }

    /** Such as {@code Deployment shop/web}. */
    @Override
    public String toString() {
        return kind + " " + key;
    }
}
