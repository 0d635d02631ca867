package io.plimsoll.model.device;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A claim on devices.
 *
 * @param isOwnedByPod it was generated for one pod, and is deleted with that pod
 * @param allocation null until the scheduler has chosen its devices
 */
public record ResourceClaim(
        ObjectKey key,
        DeviceClaim devices,
        boolean isOwnedByPod,
        boolean isDeleting,
        @Nullable Allocation allocation,
        List<Consumer> reservedFor)
        implements Catalog.Entry {
    public static final int MAX_CONSUMERS = 256;

    public record Allocation(List<Result> results, NodeReach reach) {}

    /** With {@code adminAccess}, the device stays free for other claims. */
    public record Result(DeviceId device, boolean adminAccess) {}

    /** An object in the claim's namespace that uses it. {@code resource} is the plural of its kind. */
    public record Consumer(String resource, String name) {
        private static final String PODS = "pods";

        public static Consumer pod(ObjectKey pod) {
            return new Consumer(PODS, pod.name());
        }

        public boolean isPod() {
            return resource.equals(PODS);
        }
    }

    public static Optional<ResourceClaim> find(ObjectKey key, Catalog catalog) {
        return catalog.find(Kind.ResourceClaim, key, ResourceClaim.class);
    }

    /** The claim that Kubernetes would generate for a pod. */
    public static ResourceClaim generated(ObjectKey key, DeviceClaim devices) {
        return new ResourceClaim(key, devices, true, false, null, List.of());
    }

    public List<Result> results() {
        return allocation == null ? List.of() : allocation.results();
    }

    /** The pods that it is reserved for. */
    public Stream<ObjectKey> pods() {
        return reservedFor.stream().filter(Consumer::isPod).map(pod -> new ObjectKey(key.namespace(), pod.name()));
    }

    public ResourceClaim allocated(Allocation chosen) {
        return new ResourceClaim(key, devices, isOwnedByPod, isDeleting, chosen, reservedFor);
    }

    public ResourceClaim deallocated() {
        return new ResourceClaim(key, devices, isOwnedByPod, isDeleting, null, List.of());
    }

    public ResourceClaim alsoReservedFor(ObjectKey pod) {
        return new ResourceClaim(
                key,
                devices,
                isOwnedByPod,
                isDeleting,
                allocation,
                Stream.concat(reservedFor.stream(), Stream.of(Consumer.pod(pod)))
                        .distinct()
                        .toList());
    }

    /** A claim loses its devices with its last consumer. */
    public ResourceClaim releasedBy(ObjectKey pod) {
        List<Consumer> rest = reservedFor.stream()
                .filter(consumer -> !consumer.equals(Consumer.pod(pod)))
                .toList();
        return rest.isEmpty()
                ? deallocated()
                : new ResourceClaim(key, devices, isOwnedByPod, isDeleting, allocation, rest);
    }
}
