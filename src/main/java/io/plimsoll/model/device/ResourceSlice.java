package io.plimsoll.model.device;

import io.plimsoll.model.cluster.Catalog;
import java.util.List;

/**
 * Some or all of the devices in a driver's pool.
 *
 * @param sliceCount how many slices this generation of the pool has once it is complete
 */
public record ResourceSlice(
        String name,
        String driver,
        String pool,
        long generation,
        long sliceCount,
        NodeReach reach,
        List<Device> devices)
        implements Catalog.Entry {

    /** The slice that the same driver would publish on a new node of the same kind. */
    public ResourceSlice copyFor(String nodeName) {
        NodeReach there = new NodeReach(nodeName, null);
        String newPool = pool.equals(reach.nodeName()) ? nodeName : nodeName + "/" + pool;
        return new ResourceSlice(
                nodeName + "/" + name,
                driver,
                newPool,
                generation,
                sliceCount,
                there,
                devices.stream()
                        .map(device -> new Device(
                                new DeviceId(driver, newPool, device.id().name()),
                                device.attributes(),
                                device.capacity(),
                                there,
                                device.unevaluated()))
                        .toList());
    }
}
