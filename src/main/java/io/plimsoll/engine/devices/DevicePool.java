package io.plimsoll.engine.devices;

import io.plimsoll.model.device.Device;
import io.plimsoll.model.device.DeviceIndex;
import io.plimsoll.model.device.ResourceSlice;
import io.plimsoll.model.node.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The newest generation of one driver's pool, as one node sees it.
 *
 * @param devices those that the node can reach
 * @param isComplete all its ResourceSlices are published
 * @param duplicate a name that two of its devices have, which makes the pool invalid
 */
record DevicePool(
        String driver,
        String name,
        List<Device> devices,
        boolean isComplete,
        @Nullable String duplicate) {

    static List<DevicePool> reaching(Node node, DeviceIndex index) {
        List<ResourceSlice> slices = index.localSlices(node.name());
        if (!index.networkSlices().isEmpty()) {
            slices = Stream.concat(
                            slices.stream(),
                            index.networkSlices().stream()
                                    .filter(slice -> slice.reach().includes(node)))
                    .toList();
        }
        if (slices.size() <= 1) {
            return slices.isEmpty() ? List.of() : List.of(of(slices, node));
        }
        Map<List<String>, List<ResourceSlice>> byPool = new LinkedHashMap<>();
        slices.forEach(slice -> byPool.computeIfAbsent(List.of(slice.driver(), slice.pool()), pool -> new ArrayList<>())
                .add(slice));
        return byPool.values().stream().map(ofPool -> of(ofPool, node)).toList();
    }

    private static DevicePool of(List<ResourceSlice> slices, Node node) {
        ResourceSlice newest = Collections.max(slices, Comparator.comparingLong(ResourceSlice::generation));
        List<Device> devices = new ArrayList<>();
        int published = 0;
        for (ResourceSlice slice : slices) {
            if (slice.generation() == newest.generation()) {
                published++;
                devices.addAll(slice.devices());
            }
        }
        // The API server refuses a name that repeats within one slice.
        String duplicate = published > 1 ? duplicateIn(devices) : null;
        if (newest.reach().nodeName() == null) {
            devices.removeIf(device -> !device.reach().includes(node));
        }
        return new DevicePool(newest.driver(), newest.pool(), devices, published == newest.sliceCount(), duplicate);
    }

    private static @Nullable String duplicateIn(List<Device> devices) {
        Set<String> names = new HashSet<>();
        return devices.stream()
                .map(device -> device.id().name())
                .filter(name -> !names.add(name))
                .findFirst()
                .orElse(null);
    }

    /** Only for a pool that is incomplete or invalid. */
    String fault() {
        return "the pool " + this
                + (duplicate == null
                        ? " is incomplete: its driver has not published all its ResourceSlices"
                        : " is invalid: it has two devices named " + duplicate);
    }

    @Override
    public String toString() {
        return driver + "/" + name;
    }
}
