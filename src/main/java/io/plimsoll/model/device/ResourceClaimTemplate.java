package io.plimsoll.model.device;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Kind;
import java.util.Optional;

/** Each pod that names the template gets a ResourceClaim of its own with this spec. */
public record ResourceClaimTemplate(DeviceClaim devices) implements Catalog.Entry {
    public static Optional<ResourceClaimTemplate> find(ObjectKey key, Catalog catalog) {
        return catalog.find(Kind.ResourceClaimTemplate, key, ResourceClaimTemplate.class);
    }
}
