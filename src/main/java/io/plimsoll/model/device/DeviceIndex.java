package io.plimsoll.model.device;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/**
 * Finds a node's ResourceSlices, and the ResourceClaims of a device or a pod, without visiting the others.
 *
 * @param slicesByNode the slices that are not tied to one node are under the empty name
 */
public record DeviceIndex(
        PMap<String, List<ResourceSlice>> slicesByNode,

        PMap<Pool, PoolClaims> claimsByPool,
        PMap<ObjectKey, List<ResourceClaim>> claimsByPod) {
    public static final DeviceIndex EMPTY =
            new DeviceIndex(HashTreePMap.empty(), HashTreePMap.empty(), HashTreePMap.empty());
    private static final String SEVERAL_NODES = "";

    public record Pool(String driver, String name) {}

    /** The slices that name this node, in name order. */
    public List<ResourceSlice> localSlices(String nodeName) {
        return slicesByNode.getOrDefault(nodeName, List.of());
    }

    /** The slices whose devices more than one node may reach. */
    public List<ResourceSlice> networkSlices() {
        return localSlices(SEVERAL_NODES);
    }

    public PoolClaims claimsIn(String driver, String pool) {
        return claimsByPool.getOrDefault(new Pool(driver, pool), PoolClaims.NONE);
    }

    public List<ResourceClaim> claimsReservedFor(ObjectKey pod) {
        return claimsByPod.getOrDefault(pod, List.of());
    }

    /** Follows a change of the catalog. Entries of other kinds leave it as it is. */
    public DeviceIndex replacing(Catalog.@Nullable Entry before, Catalog.@Nullable Entry after) {
        return changed(before, false).changed(after, true);
    }

    private DeviceIndex changed(Catalog.@Nullable Entry entry, boolean isAdded) {
        if (entry instanceof ResourceSlice slice) {
            return new DeviceIndex(
                    edited(
                            slicesByNode,
                            List.of(Objects.requireNonNullElse(slice.reach().nodeName(), SEVERAL_NODES)),
                            slice,
                            isAdded,
                            Comparator.comparing(ResourceSlice::name)),
                    claimsByPool,
                    claimsByPod);
        }
        if (entry instanceof ResourceClaim claim) {
            PMap<Pool, PoolClaims> byPool = claimsByPool;
            for (ResourceClaim.Result result : claim.results()) {
                Pool pool = new Pool(result.device().driver(), result.device().pool());
                PoolClaims claims = byPool.getOrDefault(pool, PoolClaims.NONE).changed(result.device(), claim, isAdded);
                byPool = claims.claims().isEmpty() ? byPool.minus(pool) : byPool.plus(pool, claims);
            }
            return new DeviceIndex(
                    slicesByNode,
                    byPool,
                    edited(
                            claimsByPod,
                            claim.pods().toList(),
                            claim,
                            isAdded,
                            Comparator.comparing(ResourceClaim::key)));
        }
        return this;
    }

    static <K, V> PMap<K, List<V>> edited(
            PMap<K, List<V>> lists, List<K> keys, V value, boolean isAdded, Comparator<V> order) {
        PMap<K, List<V>> edited = lists;
        for (K key : keys) {
            List<V> values = new ArrayList<>(edited.getOrDefault(key, List.of()));
            values.removeIf(other -> order.compare(other, value) == 0);
            if (isAdded) {
                values.add(value);
                values.sort(order);
            }
            edited = values.isEmpty() ? edited.minus(key) : edited.plus(key, List.copyOf(values));
        }
        return edited;
    }
}
