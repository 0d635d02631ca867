package io.plimsoll.engine.devices;

import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.device.Device;
import io.plimsoll.model.device.DeviceClaim;
import io.plimsoll.model.device.DeviceClass;
import io.plimsoll.model.device.PoolClaims;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.node.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** The devices that one node offers to claims, numbered in the order in which the search tries them. */
final class NodeInventory {
    private final Catalog catalog;
    private final DeviceMatcher matcher;
    private final List<DevicePool> pools;
    private final List<Device> devices = new ArrayList<>();
    /** For each device, those of its pool. */
    private final List<PoolClaims> claims = new ArrayList<>();

    private final boolean skipsUnusablePools;

    NodeInventory(Node node, Cluster cluster, DeviceMatcher matcher) {
        this.matcher = matcher;
        catalog = cluster.catalog();
        pools = DevicePool.reaching(node, catalog.devices());
        skipsUnusablePools = cluster.platform().has(Platform.Feature.DRASkipsUnusablePools);
        for (DevicePool pool : pools) {
            if (isUsable(pool)) {
                devices.addAll(pool.devices());
                claims.addAll(Collections.nCopies(
                        pool.devices().size(), catalog.devices().claimsIn(pool.driver(), pool.name())));
            }
        }
    }

    int size() {
        return devices.size();
    }

    Device device(int number) {
        return devices.get(number);
    }

    Optional<ResourceClaim> holderOf(int number) {
        return claims.get(number).holderOf(device(number));
    }

    /** Which devices suit a request. Its class must exist. The test throws {@link AllocationException} if a selector fails. */
    IntPredicate suiting(ResourceClaim claim, DeviceClaim.Alternative request) {
        DeviceClass deviceClass =
                DeviceClass.named(request.className(), catalog).orElseThrow();
        return number -> matcher.matches(claim, request, deviceClass, device(number));
    }

    /** The pools whose devices are left out. */
    List<DevicePool> unusablePools() {
        return pools.stream().filter(pool -> !isUsable(pool)).toList();
    }

    /** A request for all devices needs to know them all. */
    void requireAllPools(ResourceClaim claim, DeviceClaim.Alternative request) {
        for (DevicePool pool : pools) {
            if (!pool.isComplete() || pool.duplicate() != null) {
                throw errorOf(
                        pool,
                        "claim %s, request %s: asks for all devices, but resource pool %s is currently %s"
                                .formatted(
                                        claim.key(),
                                        request.ownName(),
                                        pool,
                                        pool.isComplete() ? "invalid" : "being updated"));
            }
        }
    }

    /** Called when the usable devices were not enough, so that the scheduler would go on to the other pools. */
    void requireValidPools() {
        for (DevicePool pool : pools) {
            if (pool.duplicate() != null && !skipsUnusablePools) {
                throw errorOf(
                        pool, "pool %s is invalid: duplicate device name %s".formatted(pool.name(), pool.duplicate()));
            }
        }
    }

    private static AllocationException errorOf(DevicePool pool, String message) {
        return new AllocationException(message, pool.fault(), "check the DRA driver " + pool.driver());
    }

    private boolean isUsable(DevicePool pool) {
        return pool.duplicate() == null && (pool.isComplete() || !skipsUnusablePools);
    }
}
