package io.plimsoll.model.device;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/**
 * The ResourceClaims that have devices of one pool, by the device's name.
 *
 * @param holders for each device the first claim that has it without admin access. A placement asks for these on every node.
 */
public record PoolClaims(PMap<String, List<ResourceClaim>> claims, PMap<String, ResourceClaim> holders) {
    static final PoolClaims NONE = new PoolClaims(HashTreePMap.empty(), HashTreePMap.empty());

    public List<ResourceClaim> claimsOn(DeviceId device) {
        return claims.getOrDefault(device.name(), List.of());
    }

    /** The claim that keeps others from the device. It does so even if no pod uses it. */
    public Optional<ResourceClaim> holderOf(Device device) {
        ResourceClaim holder = holders.get(device.id().name());
        return holder != null && device.isExclusive() ? Optional.of(holder) : Optional.empty();
    }

    PoolClaims changed(DeviceId device, ResourceClaim claim, boolean isAdded) {
        PMap<String, List<ResourceClaim>> next = DeviceIndex.edited(
                claims, List.of(device.name()), claim, isAdded, Comparator.comparing(ResourceClaim::key));
        Optional<ResourceClaim> holder = next.getOrDefault(device.name(), List.of()).stream()
                .filter(other -> other.results().contains(new ResourceClaim.Result(device, false)))
                .findFirst();
        return new PoolClaims(
                next, holder.isPresent() ? holders.plus(device.name(), holder.get()) : holders.minus(device.name()));
    }
}
