package io.plimsoll.model.device;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Kind;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A named set of devices.
 *
 * @param selectors CEL expressions, all of which a device must pass
 * @param extendedResourceName the extended resource that its devices serve
 */
public record DeviceClass(
        String name,
        List<String> selectors,
        @Nullable String extendedResourceName,
        @Nullable Instant createdAt) implements Catalog.Entry {
    /** With the name of a class after it, this is an extended resource that the class serves. */
    private static final String IMPLICIT_RESOURCE = "deviceclass.resource.kubernetes.io/";

    public static Optional<DeviceClass> named(String name, Catalog catalog) {
        return catalog.find(Kind.DeviceClass, ObjectKey.clusterScoped(name), DeviceClass.class);
    }

    public static Stream<DeviceClass> allIn(Catalog catalog) {
        return catalog.within(Kind.DeviceClass, "", DeviceClass.class);
    }

    /** If several classes name the resource, the newest serves it. One from the manifests counts as the newest. */
    public static Optional<DeviceClass> serving(String resource, Catalog catalog) {
        if (resource.startsWith(IMPLICIT_RESOURCE)) {
            return named(resource.substring(IMPLICIT_RESOURCE.length()), catalog);
        }
        return allIn(catalog)
                .filter(each -> resource.equals(each.extendedResourceName))
                .max(Comparator.comparing((DeviceClass each) -> Objects.requireNonNullElse(each.createdAt, Instant.MAX))
                        .thenComparing(DeviceClass::name, Comparator.reverseOrder()));
    }
}
