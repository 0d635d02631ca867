package io.plimsoll.engine.devices;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.device.Device;
import io.plimsoll.model.device.DeviceId;
import io.plimsoll.model.device.DeviceIndex;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.quantity.Quantity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The DRA devices that a node can use, and who holds them. */
public record NodeDevices(List<DriverCount> drivers, List<Item> items, List<String> warnings) {

    /** {@code taken} and {@code free} are null if the cluster's ResourceClaims are unknown. */
    public record DriverCount(
            String driver,
            int total,
            @Nullable Integer taken,
            @Nullable Integer free) {}

    public enum State {
        Free,
        Taken,
        Unknown
    }

    /**
     * One device.
     *
     * @param local no other node can use it
     * @param attributes a name has its domain in front, unless that is the driver's
     * @param capacity in base units
     */
    public record Item(
            String driver,
            String pool,
            String name,
            State state,
            boolean local,
            List<Holder> claims,
            Map<String, String> attributes,
            Map<String, BigDecimal> capacity) {}

    /** A ResourceClaim on a device, and the pods that use it. One with admin access leaves the device free. */
    public record Holder(String namespace, String name, List<String> pods, boolean adminAccess) {}

    /** Null if no ResourceSlice reaches the node. */
    public static @Nullable NodeDevices of(Node node, Catalog catalog, Set<Kind> unknownKinds) {
        List<DevicePool> pools = DevicePool.reaching(node, catalog.devices());
        if (pools.isEmpty()) {
            return null;
        }
        boolean knowsClaims = !unknownKinds.contains(Kind.ResourceClaim);
        List<Item> items = pools.stream()
                .flatMap(pool -> pool.devices().stream())
                .map(device -> item(device, catalog.devices(), knowsClaims))
                .toList();
        List<DriverCount> drivers = pools.stream()
                .map(DevicePool::driver)
                .distinct()
                .sorted()
                .map(driver -> count(driver, items, knowsClaims))
                .toList();
        return new NodeDevices(drivers, items, warnings(pools, knowsClaims));
    }

    private static DriverCount count(String driver, List<Item> items, boolean knowsClaims) {
        List<State> states = items.stream()
                .filter(item -> item.driver().equals(driver))
                .map(Item::state)
                .toList();
        return new DriverCount(
                driver,
                states.size(),
                knowsClaims ? Collections.frequency(states, State.Taken) : null,
                knowsClaims ? Collections.frequency(states, State.Free) : null);
    }

    private static Item item(Device device, DeviceIndex index, boolean knowsClaims) {
        DeviceId id = device.id();
        State ifNotTaken = knowsClaims && device.unevaluated().isEmpty() ? State.Free : State.Unknown;
        return new Item(
                id.driver(),
                id.pool(),
                id.name(),
                index.claimsIn(id.driver(), id.pool()).holderOf(device).isPresent() ? State.Taken : ifNotTaken,
                device.reach().nodeName() != null,
                index.claimsIn(id.driver(), id.pool()).claimsOn(id).stream()
                        .map(claim -> new Holder(
                                claim.key().namespace(),
                                claim.key().name(),
                                claim.pods().map(ObjectKey::name).toList(),
                                !claim.results().contains(new ResourceClaim.Result(id, false))))
                        .toList(),
                flattened(device.attributes(), id.driver(), Object::toString),
                flattened(device.capacity(), id.driver(), Quantity::value));
    }

    private static <T, R> Map<String, R> flattened(
            Map<String, Map<String, T>> byDomain, String driver, Function<T, R> shown) {
        Map<String, R> flat = new TreeMap<>();
        byDomain.forEach((domain, values) -> values.forEach(
                (name, value) -> flat.put(domain.equals(driver) ? name : domain + "/" + name, shown.apply(value))));
        return flat;
    }

    private static List<String> warnings(List<DevicePool> pools, boolean knowsClaims) {
        List<String> warnings = new ArrayList<>();
        if (!knowsClaims) {
            warnings.add("The cluster's ResourceClaims are unknown, so it is unknown which devices are taken.");
        }
        for (DevicePool pool : pools) {
            if (!pool.isComplete() || pool.duplicate() != null) {
                warnings.add("T" + pool.fault().substring(1) + ".");
            }
            pool.devices().stream()
                    .flatMap(device -> device.unevaluated().stream())
                    .distinct()
                    .sorted()
                    .forEach(field -> warnings.add("Devices of the pool " + pool + " have " + field
                            + ", which Plimsoll does not evaluate, so it is unknown whether they are free."));
        }
        return warnings;
    }
}
